; Imports.
(variable_declaration
  (assignment_statement
    (variable_list . name: (identifier) @name .)
    (expression_list .
      value: [
        (function_call name: (identifier) @_callee arguments: (arguments (string content: (_) @module)))
        (dot_index_expression
          table: (function_call name: (identifier) @_callee arguments: (arguments (string content: (_) @module)))
          field: (identifier) @member)
      ] .))
  (#eq? @_callee "require")) @import
(block
  (assignment_statement
    (variable_list . name: (identifier) @name .)
    (expression_list . value: (function_call name: (identifier) @_callee arguments: (arguments (string content: (_) @module))) .))
  @import @global
  (#eq? @_callee "require"))
(function_call
  name: (identifier) @name
  arguments: (arguments (string content: (_) @module))
  (#eq? @name "require")) @value

; What a file gives to `require`.
(chunk (return_statement (expression_list . (identifier) @exports)))
(chunk
  (return_statement
    (expression_list
      (function_call name: (identifier) @_callee arguments: (arguments . (identifier) @exports))))
  (#eq? @_callee "setmetatable"))
(chunk
  (return_statement
    (expression_list
      (table_constructor (field name: (identifier) @name value: [(identifier) (dot_index_expression)] @is) @exports))))

; Functions.
(function_declaration "local" name: (identifier) @name parameters: (_) @signature) @definition.function @private
; A patch of the standard library holds only once it has run, so it is no definition that other files see.
([
  (function_declaration name: (identifier) @name)
  (assignment_statement (variable_list . name: (identifier) @name))
] @private
  (#any-of? @name "assert" "dofile" "error" "ipairs" "load" "loadfile" "pairs" "pcall" "print" "require" "tostring" "type"))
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
  (variable_list . name: (dot_index_expression table: [(identifier) (dot_index_expression)] @owner field: (_) @name))
  (expression_list . value: (function_definition parameters: (_) @signature))
  (#not-match? @owner "^(self|os|io|string|table|math|debug|coroutine|package|vim)\\b")) @definition.function
(chunk
  (assignment_statement
    (variable_list . name: (identifier) @name)
    (expression_list . value: (function_definition parameters: (_) @signature))) @definition.function)
(chunk
  (return_statement
    (expression_list
      (table_constructor
        (field name: (identifier) @name value: (function_definition parameters: (_) @signature)) @definition.function))))

(chunk
  (variable_declaration
    (assignment_statement
      (variable_list . name: (identifier) @owner)
      (expression_list .
        (table_constructor
          (field name: (identifier) @name value: (function_definition parameters: (_) @signature)) @definition.function)))))

; busted and plenary.
(function_call
  name: (identifier) @_callee
  arguments: (arguments . (string content: (_) @name) (function_definition))
  (#any-of? @_callee "it" "test" "spec")) @definition.test
(function_call
  name: (identifier) @name
  arguments: (arguments . (function_definition))
  (#any-of? @name "before_each" "after_each" "setup" "teardown" "lazy_setup" "lazy_teardown")) @definition.function @setup

; Variables. A table that is given a metatable stands for that one.
(variable_declaration (assignment_statement (variable_list name: (identifier) @name))) @definition.variable @private
(variable_declaration (variable_list name: (identifier) @name)) @definition.variable @private
(chunk
  (variable_declaration
    (assignment_statement (variable_list . name: (identifier) @name) (expression_list . (table_constructor) @table))))
(assignment_statement (variable_list . name: (identifier) @name) (expression_list . (table_constructor (field) @rest)))
(assignment_statement (variable_list . name: (identifier) @name) (expression_list . value: (_) @is))
(chunk
  (assignment_statement
    (variable_list . name: (dot_index_expression table: (identifier) @owner field: (_) @name) .)
    (expression_list . value: (_) @is)
    (#not-match? @name "^__")) @definition.variable)
(function_call
  name: (identifier) @name
  arguments: (arguments . (_) . (table_constructor (field name: (_) @_key value: (_) @is)))
  (#eq? @name "setmetatable")
  (#eq? @_key "__index")) @value
(function_call name: (identifier) @name arguments: (arguments . (_) . (identifier) @is) (#eq? @name "setmetatable")) @value
(function_declaration name: (_ [field: (_) method: (_)] @name) body: (block (return_statement (expression_list . (_) @is))))
(function_declaration name: (identifier) @name body: (block (return_statement (expression_list . (_) @is))))
(parameters name: (identifier) @parameter (#not-eq? @parameter "self"))
; Only a function with an owner knows its `self`.
([
  (function_declaration name: (identifier) parameters: (parameters name: (identifier) @parameter))
  (arguments (function_definition parameters: (parameters name: (identifier) @parameter)))
] (#eq? @parameter "self"))
(for_numeric_clause name: (identifier) @local)
(for_generic_clause (variable_list name: (identifier) @local))

; Uses.
(function_call name: (_) @callee) @call
(dot_index_expression table: (_) @receiver field: (identifier) @name) @reference
(method_index_expression table: (_) @receiver method: (identifier) @name) @reference
(parenthesized_expression (_) @is) @value
(field . name: (identifier) @plain)
[(goto_statement (identifier) @plain) (label_statement (identifier) @plain)]
(identifier) @name @reference

[(block) (function_definition) (for_statement)] @scope
(comment) @comment
(string) @string
