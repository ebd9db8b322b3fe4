(package_clause name: (_) @name !body) @package @rest
[(package_clause name: (_) @name body: (_)) (package_object name: (_) @name)] @package

; The grammar gives an import's path no node, so it is cut from the statement.
((import_declaration
  [
    (namespace_selectors [(arrow_renamed_identifier name: (_) @member alias: (identifier) @name) (as_renamed_identifier name: (_) @member alias: (identifier) @name)])
    (as_renamed_identifier name: (_) @member alias: (identifier) @name)
    (namespace_selectors (identifier) @member @name)
  ]) @import @is
  (#strip! @is "^import\\s+|\\.\\s*(\\{[^]*|\\w+\\s+as\\s.*)$"))
((import_declaration) @import @is @member @name
  (#not-match? @is "(\\.[_*]|\\.given|\\})$|\\sas\\s")
  (#strip! @is "^.*,\\s*|^import\\s+|\\.[^.]*$")
  (#strip! @member "^.*[.\\s]")
  (#strip! @name "^.*[.\\s]"))
((import_declaration [(namespace_wildcard) (namespace_selectors (namespace_wildcard) .)] .) @import @is
  (#strip! @is "^import\\s+|\\.\\s*(\\{[^]*|[_*]|given)$"))

[(class_definition name: (_) @name) (full_enum_case name: (_) @name)] @definition.class
[(trait_definition name: (_) @name) (enum_definition name: (_) @name)] @definition.type
(object_definition name: (_) @name) @definition.object
[(instance_expression (template_body)) (instance_expression (compound_type) .)] @definition.object
(instance_expression (compound_type (_) @base))
(instance_expression [(type_identifier) (generic_type) (stable_type_identifier)] @base (template_body))
(extends_clause [(type_identifier) (generic_type) (stable_type_identifier)] @base)
(type_definition name: (_) @name) @definition.type
(type_definition name: (_) @name type: [(type_identifier) (generic_type) (stable_type_identifier)] @base)
(extension_definition parameters: (parameters . (parameter type: [(type_identifier) (stable_type_identifier)] @type))) @extension

; A self type lends its members.
((self_type [(type_identifier) @local @type (compound_type (_) @local @type)]) (#set! name "[self]"))
((infix_type [left: (type_identifier) right: (type_identifier)] @local @type) @_all (#match? @_all "&") (#set! name "[self]"))
; `Name(...)` runs a case class's constructor, or an `apply` of its companion.
(class_definition "case" name: (_) @name @maker)
((object_definition name: (_) @maker body: (_ (function_definition name: (_) @name))) (#eq? @name "apply"))

; A method without a parameter list runs when it is named.
[(function_definition name: (_) @name) (function_declaration name: (_) @name)] @definition.function
(_ name: (_) @name return_type: (_) @signature)
(_ name: (_) @name parameters: (_) @signature)
(_ name: (_) @name return_type: [(type_identifier) (generic_type) (stable_type_identifier)] @type)
(function_definition name: (_) @name body: (_) @is)
([(function_definition name: (_) @name !parameters) (function_declaration name: (_) @name !parameters)] @getter)
((function_definition name: (_) @name @entry) (#eq? @name "main"))
((function_definition name: (_) @name @protocol) (#any-of? @name "toString" "equals" "hashCode" "unapply"))
((function_definition name: (_) @name @setup) (#match? @name "^(before|after)(Each|All)$"))

; ScalaTest, MUnit, specs2 and uTest.
((call_expression
  function: (call_expression function: (identifier) @_callee arguments: (arguments . (_) @name))) @definition.test
  (#any-of? @_callee "test" "it" "property" "scenario" "Scenario")
  (#match? @name "^s?\"")
  (#strip! @name "^s?\"|\"(\\.[^\"]*)?$"))
((infix_expression
  left: [(string) @name (infix_expression right: (string) @name)]
  operator: (_) @_operator) @definition.test
  (#any-of? @_operator "in" ">>")
  (#strip! @name "^\"|\"$"))

; Only the first list of parameters tells overloads apart.
(_ name: (_) . parameters: (type_parameters)? . parameters: (parameters (parameter name: (_) @name) @parameter))
(_ name: (_) . (type_parameters)? . (class_parameters (class_parameter name: (_) @name) @parameter))
(class_parameter name: (_) @name default_value: (_) @optional)
(class_parameter name: (_) @name type: (repeated_parameter_type) @rest)
[(parameter name: (_) @name) (class_parameter name: (_) @name) (binding name: (_) @name)] @local
(parameter name: (_) @name default_value: (_) @optional)
(parameter name: (_) @name type: (repeated_parameter_type) @rest)
[
  (val_definition pattern: (identifier) @name)
  (var_definition pattern: (identifier) @name)
  (val_declaration name: (_) @name)
  (var_declaration name: (_) @name)
] @definition.variable
(_ name: (identifier) @name type: [(type_identifier) (generic_type) (stable_type_identifier) (lazy_parameter_type)] @type)
(_ pattern: (identifier) @name type: [(type_identifier) (generic_type) (stable_type_identifier)] @type)
(_ pattern: (identifier) @name value: (_) @is)
([
  (lambda_expression parameters: (identifier) @local)
  (enumerator . (identifier) @local)
  (tuple_pattern (identifier) @local)
  (case_class_pattern (identifier) @local)
  (infix_pattern [left: (identifier) right: (identifier)] @local)
  (capture_pattern name: (identifier) @local)
  (_ pattern: (identifier) @local)
] (#match? @local "^[a-z_]"))
(simple_enum_case name: (_) @local)

; A further list of arguments belongs to the same call.
(call_expression function: (call_expression) @is) @value
(call_expression function: (generic_function function: (_) @callee)) @call
(call_expression function: [(identifier) (field_expression)] @callee) @call
(call_expression arguments: [(block) (case_block) (colon_argument)] @argument)
(arguments (_) @argument (#not-match? @argument "^/[/*]"))
((instance_expression . [(type_identifier) (generic_type) (stable_type_identifier)] @type) @call @rest)
(infix_expression left: (_) @receiver operator: (_) @name right: (_) @argument) @call
(field_expression value: (_) @receiver field: (_) @name) @reference
((generic_function function: (field_expression field: (_) @_method) type_arguments: (_ (_) @type)) @value
  (#eq? @_method "asInstanceOf"))
[(generic_function function: (_) @is) (parenthesized_expression (_) @is)] @value
(arguments (assignment_expression left: (identifier) @plain))
(stable_type_identifier (type_identifier) @name) @type @reference
(type_identifier) @name @type @reference
(identifier) @name @reference

([(block) (indented_block) (lambda_expression) (case_clause) (for_expression) (colon_argument)] @scope @private)
(indented_block) @boundary
[(comment) (block_comment)] @comment
[(string) (interpolated_string) (character_literal)] @string
