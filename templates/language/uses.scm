(function_call name: (identifier) @name) @call
(function_call
  name: [
    (dot_index_expression table: (_) @receiver field: (identifier) @name)
    (method_index_expression table: (_) @receiver method: (identifier) @name)
  ]) @call

(arguments (identifier) @name @reference)
(arguments (dot_index_expression table: (_) @receiver field: (identifier) @name) @reference)
