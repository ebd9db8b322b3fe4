; Imports, and other names for what they bring. A file is a struct, so `@This()` at its top is the file.
((variable_declaration "const" . (identifier) @name
  [
    (builtin_function (builtin_identifier) @_builtin (arguments (string (string_content) @module)))
    (field_expression
      object: (builtin_function (builtin_identifier) @_builtin (arguments (string (string_content) @module)))
      member: (_) @member)
  ] .) @import
  (#eq? @_builtin "@import"))
(source_file
  (variable_declaration "const" . (identifier) @name (builtin_function (builtin_identifier) @module) .) @import
  (#eq? @module "@This"))
((using_namespace_declaration (builtin_function (arguments (string (string_content) @module)))) @import (#set! exported))
((builtin_function (builtin_identifier) @_builtin (arguments (string (string_content) @module))) @value
  (#eq? @_builtin "@import"))
((builtin_function (builtin_identifier) @name) @value (#eq? @name "@This"))

(variable_declaration "const" . (identifier) @name [(struct_declaration) (union_declaration) (opaque_declaration)] .) @definition.class
(variable_declaration "const" . (identifier) @name [(enum_declaration) (error_set_declaration)] .) @definition.type
; A function that returns a struct is a generic type.
(function_declaration
  name: (_) @name
  (parameters) @signature
  body: (block (expression_statement (return_expression (struct_declaration))) .)) @definition.class
(function_declaration name: (_) @name type: (_) @type @signature) @definition.function
(source_file (function_declaration name: (_) @name @entry (#eq? @name "main")))
(test_declaration (string (string_content) @name)) @definition.test
((test_declaration (identifier) @name) @definition.test (#set! name "test {name}"))
((test_declaration "test" @name . (block)) @definition.test)

(variable_declaration ["const" "var"] . (identifier) @name) @definition.variable
(variable_declaration . (identifier) @name type: (_) @type)
(variable_declaration . (identifier) @name "=" . (_) @is)
(container_field name: (identifier) @name) @local
(container_field name: (identifier) @name type: (_) @type)
(parameter name: (identifier) @parameter type: (_) @type)
(payload (identifier) @local)
; An optional, or the one sequence of a loop, stands for what it holds.
(_ condition: (_) @is . (payload . (identifier) @name))
(for_statement . (_) @is . (payload . (identifier) @name))

; `.init()` is a function of the declared type.
(variable_declaration
  type: [(identifier) (field_expression)] @receiver
  [
    (call_expression function: (field_expression !object member: (_) @name)) @call
    (try_expression (call_expression function: (field_expression !object member: (_) @name)) @call)
  ])
(call_expression function: (_) @callee) @call
(struct_initializer . (_) @type) @value
(field_expression object: (_) @receiver member: (identifier) @name) @reference
(field_expression !object member: (identifier) @plain)
[
  (try_expression (_) @is)
  (null_coercion_expression (_) @is)
  (dereference_expression (_) @is)
  (parenthesized_expression (_) @is)
  (catch_expression . (_) @is)
  (binary_expression left: (_) @is operator: "orelse")
  (unary_expression argument: (_) @is)
  (index_expression object: (_) @is)
  (error_union_type !error ok: (_) @is)
] @value
(identifier) @name @reference

[(block) (if_statement) (for_statement) (while_statement) (switch_case)] @scope
(comment) @comment
[(string) (multiline_string) (character)] @string
