((import_directive import_name: (_) @member . alias: (_) @name source: (_) @module) @import (#strip! @module "['\"]"))
((import_directive import_name: (_) @member @name source: (_) @module) @import (#strip! @module "['\"]"))
((import_directive !import_name alias: (_) @name source: (_) @module) @import (#strip! @module "['\"]"))
((import_directive source: (_) @module . alias: (_) @name) @import (#strip! @module "['\"]"))
((import_directive source: (_) @module) @import (#strip! @module "['\"]"))

[(contract_declaration name: (_) @name) (library_declaration name: (_) @name) (struct_declaration name: (_) @name)] @definition.class
[(interface_declaration name: (_) @name) (enum_declaration name: (_) @name) (user_defined_type_definition name: (_) @name)] @definition.type
; The last base is searched first.
(inheritance_specifier ancestor: (_) @base @first)

; A library gives a type the members that it lacks.
(using_directive (type_alias) source: (type_name (user_defined_type)) @type) @extension
((using_directive (type_alias) @local @type source: (type_name (user_defined_type))) (#set! name "[using]"))

; Foundry.
((function_definition name: (_) @name) @definition.test (#match? @name "^(test|invariant)"))
((function_definition name: (_) @name @setup) (#eq? @name "setUp"))
[
  (function_definition name: (_) @name)
  (modifier_definition name: (_) @name)
  (event_definition name: (_) @name)
  (error_declaration name: (_) @name)
  (constructor_definition "constructor" @name @constructor)
  (fallback_receive_definition ["fallback" "receive"] @name @entry)
] @definition.function
(_ name: (_) @name (_) @signature . body: (function_body))
(function_definition name: (_) @name return_type: (_ . (parameter type: (_) @type) .))

(return_type_definition (parameter type: (_) @type name: (_) @local))
(return_type_definition (parameter !name) @plain)
[(parameter type: (_) @type name: (_) @name) (event_parameter type: (_) @type name: (_) @name) (error_parameter type: (_) @type name: (_) @name)] @parameter
[(parameter type: (_) @type !name) (event_parameter type: (_) @type !name) (error_parameter type: (_) @type !name)] @parameter
[
  (constant_variable_declaration type: (_) @type name: (_) @name)
  (state_variable_declaration type: (_) @type name: (_) @name)
  (struct_member type: (_) @type name: (_) @name)
  (variable_declaration type: (_) @type name: (_) @name)
] @definition.variable

(call_expression function: (_ (new_expression name: (_) @type))) @call
(call_expression function: (_ (struct_expression type: (_) @callee))) @call
(call_expression function: (_ [(identifier) (member_expression)] @callee)) @call
[(emit_statement name: (_) @callee) (revert_statement error: (_) @callee) (modifier_invocation . (identifier) @callee)] @call
[(call_argument (expression)) (call_struct_argument)] @argument
(member_expression object: (_) @receiver property: (_) @name) @reference
; The grammar reads `!a.b()` and `a && b.c()` as if the operator bound more tightly than the dot.
[
  (unary_expression argument: (_) @is)
  (binary_expression right: (_) @is)
  (ternary_expression (_) @is .)
  (array_access base: (_) @is)
  (parenthesized_expression (_) @is)
] @value
[(struct_field_assignment name: (_) @plain) (call_struct_argument name: (_) @plain)]
(identifier) @name @reference

[(block_statement) (for_statement)] @scope
(comment) @comment
(string) @string
