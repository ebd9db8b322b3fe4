; Where several patterns capture one name, the first pattern has it.

(variable_declaration
  (assignment_statement
    (variable_list . name: (identifier) @name)
    (expression_list .
      value: (function_call
        name: (identifier) @_callee
        arguments: (arguments (string content: (string_content) @module)))))
  (#eq? @_callee "require")) @import

(function_declaration "local" name: (identifier) @name parameters: (_) @signature) @definition.function @private
(function_declaration name: (identifier) @name parameters: (_) @signature) @definition.function
(function_declaration
  name: [
    (dot_index_expression table: (_) @owner field: (identifier) @name)
    (method_index_expression table: (_) @owner method: (identifier) @name)
  ]
  parameters: (_) @signature) @definition.function

(variable_declaration
  (assignment_statement
    (variable_list . name: (identifier) @name)
    (expression_list . value: (function_definition parameters: (_) @signature)))) @definition.function @private
(assignment_statement
  (variable_list . name: (dot_index_expression table: (_) @owner field: (identifier) @name))
  (expression_list . value: (function_definition parameters: (_) @signature))) @definition.function

(function_call
  name: (identifier) @_callee
  arguments: (arguments (string content: (string_content) @name) (function_definition))
  (#eq? @_callee "it")) @definition.test

(variable_declaration (assignment_statement (variable_list name: (identifier) @name))) @definition.variable @private
(variable_declaration (variable_list name: (identifier) @name)) @definition.variable @private
(parameters name: (identifier) @parameter)
(for_numeric_clause name: (identifier) @parameter)
(for_generic_clause (variable_list name: (identifier) @parameter))

(chunk (return_statement (expression_list (identifier) @exports)))

[(block) (function_definition) (for_statement)] @scope
(comment) @comment
(string) @string
