; A part sees what its library imports, so a library with parts passes its imports on.
((import_specification (configurable_uri (uri) @module) (identifier) @name) @import (#strip! @module "['\"]"))
((import_specification (configurable_uri (uri) @module) (combinator "show" (identifier) @member)) @import
  (#strip! @module "['\"]"))
((library_export (configurable_uri (uri) @module) (combinator "show" (identifier) @member)) @import @exported
  (#strip! @module "['\"]"))
((program (import_or_export (library_import (import_specification (configurable_uri (uri) @module)) @import)) (part_directive) @exported)
  (#strip! @module "['\"]"))
((import_specification (configurable_uri (uri) @module)) @import (#strip! @module "['\"]"))
([(library_export (configurable_uri (uri) @module)) (part_directive (uri) @module)] @import @exported
  (#strip! @module "['\"]"))
((part_of_directive (uri) @module) @import (#strip! @module "['\"]"))

[
  (class_definition name: (_) @name)
  (extension_type_declaration name: (_) @name)
  (mixin_declaration (identifier) @name)
] @definition.class
[(enum_declaration name: (_) @name) (type_alias "typedef" . (type_identifier) @name)] @definition.type
(extension_declaration name: (_)? @name class: (type_identifier) @type) @extension
[
  (superclass (type_identifier) @base)
  (mixins (type_identifier) @base)
  (interfaces (type_identifier) @base)
  (mixin_declaration (type_identifier) @base)
]
(annotation) @decorator

; A named constructor is a static function that gives its class.
(_
  [
    (constructor_signature . (identifier) @type . (identifier) @name)
    (constant_constructor_signature (identifier) @type . (identifier) @name)
    (redirecting_factory_constructor_signature (identifier) @type . (identifier) @name)
    (method_signature (constructor_signature . (identifier) @type . (identifier) @name))
    (method_signature (factory_constructor_signature (identifier) @type . (identifier) @name))
  ] @signature @static) @definition.function
(_
  [
    (constructor_signature . (identifier) @name . (formal_parameter_list))
    (method_signature (constructor_signature . (identifier) @name . (formal_parameter_list)))
    (constant_constructor_signature (const_builtin) . (identifier) @name . (formal_parameter_list))
    (redirecting_factory_constructor_signature "factory" . (identifier) @name . (formal_parameter_list))
    (method_signature (factory_constructor_signature . (identifier) @name . (formal_parameter_list)))
  ] @signature @constructor) @definition.function
[
  (function_declaration signature: (_ name: (_) @name) @signature)
  (method_declaration signature: (_ (_ name: (_) @name)) @signature)
  (declaration [(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)] @signature)
  (lambda_expression parameters: (function_signature name: (_) @name) @signature)
] @definition.function
((method_declaration signature: (_ (operator_signature (formal_parameter_list) @signature) @name)) @definition.function @protocol
  (#strip! @name "^[^]*\\boperator\\s*|\\s*\\([^]*$"))
(function_signature . (type_identifier) @type name: (_) @name)
(getter_signature . (type_identifier) @type name: (_) @name)
(getter_signature name: (_) @name) @getter
(setter_signature name: (_) @name) @setter
(method_signature "static" @static (_ name: (_) @name))
((function_signature name: (_) @name @entry) (#eq? @name "main"))
((function_signature name: (_) @name @protocol) (#eq? @name "toString"))

; package:test and flutter_test.
((method_invocation
  function: (identifier) @_callee
  arguments: (_ (arguments . (argument (string_literal) @name)))) @definition.test
  (#any-of? @_callee "test" "testWidgets" "blocTest" "testGoldens")
  (#strip! @name "^r?['\"]|['\"]$"))
((method_invocation function: (identifier) @name) @definition.function @setup
  (#any-of? @name "setUp" "tearDown" "setUpAll" "tearDownAll"))

[(static_final_declaration . (identifier) @name) (initialized_identifier . (identifier) @name)] @definition.variable
[(initialized_variable_definition name: (_) @name) (for_loop_parts name: (_) @name)] @local
[(enum_constant name: (_) @name) (representation_declaration name: (_) @name)] @local
(enum_declaration name: (_) @type body: (_ (enum_constant name: (_) @name @static)))
(declaration "static" @static (_ (_ . (identifier) @name)))
(declaration
  (type_identifier) @type
  [(initialized_identifier_list (_ . (identifier) @name)) (static_final_declaration_list (_ . (identifier) @name))])
(program (type_identifier) @type . [(initialized_identifier_list (_ . (identifier) @name)) (static_final_declaration_list (_ . (identifier) @name))])
[(initialized_variable_definition (type_identifier) @type name: (_) @name) (for_loop_parts (type_identifier) @type name: (_) @name)]
[
  (static_final_declaration . (identifier) @name . (_) @is)
  (initialized_identifier . (identifier) @name . (_) @is)
  (initialized_variable_definition name: (_) @name value: (_) @is)
]
(formal_parameter (identifier) @parameter)
(formal_parameter (type_identifier) @type name: (_) @name)
[(catch_parameters (identifier) @local) (variable_pattern (identifier) @local) (type_parameter . (type_identifier) @local)]
(variable_pattern (type_identifier) @type (identifier) @name)
(pattern_variable_declaration (_ (constant_pattern (identifier) @local)))

(cascade_expression target: (_) @receiver (_ (method_invocation function: (cascade_selector (identifier) @name)) @call))
(method_invocation function: (_) @callee) @call
(new_expression . (type_identifier) @name . [(arguments) (type_arguments)]) @call
(const_object_expression (const_builtin) . (type_identifier) @name . [(arguments) (type_arguments)]) @call
[
  (new_expression (type_identifier) @receiver . [(type_identifier) (identifier)] @name . (arguments))
  (const_object_expression (type_identifier) @receiver . [(type_identifier) (identifier)] @name . (arguments))
] @call
((initializer_list_entry (super) @name . (arguments)) @call)
[
  (unconditional_assignable_selector . (_) @receiver (assignable_operator) . (identifier) @name)
  (conditional_assignable_selector . (_) @receiver (assignable_operator) . (identifier) @name)
] @reference
[
  (await_expression (_) @is)
  (parenthesized_expression (_) @is)
  (cascade_expression target: (_) @is)
  (type_cast_expression (type_cast (type_identifier) @type))
] @value
(_ (type_identifier) @plain . [(type_identifier) (identifier)] . (arguments))
[(label (identifier) @plain) (cascade_selector (identifier) @plain)]
(type_identifier) @name @type @reference
[(identifier) (identifier_dollar_escaped)] @name @reference

([(block) (function_expression) (for_statement) (if_statement) (switch_expression_case)] @scope @private)
[(comment) (documentation_comment)] @comment
(string_literal) @string
