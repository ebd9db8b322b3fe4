((program) @import (#set! module "<helpers>") (#set! implied))
((program) @import (#set! module "<package>") (#set! implied))
((call function: (identifier) @_callee arguments: (arguments . (argument !name value: (string content: (_) @module)))) @import
  (#eq? @_callee "source")
  (#set! exported)
  (#set! global))
((call function: (identifier) @_callee arguments: (arguments . (argument !name value: [(identifier) (string)] @module))) @import
  (#any-of? @_callee "library" "require")
  (#strip! @module "[\"']")
  (#set! global))
(namespace_operator lhs: (identifier) @name @module @value)

; Functions. A method of S3 runs when its generic is called.
((binary_operator
  lhs: [(identifier) (string)] @name
  operator: ["<-" "="]
  rhs: (function_definition parameters: (_) @signature)) @definition.function
  (#strip! @name "^[`\"']|[`\"']$"))
((call function: (identifier) @_callee arguments: (arguments . (argument value: (string content: (_) @name)))) @dispatch
  (#eq? @_callee "UseMethod")
  (#set! name "{name}.*"))

; R6.
((binary_operator lhs: (identifier) @name operator: ["<-" "="] rhs: (call function: (_) @_callee)) @definition.class
  (#match? @_callee "^(R6::)?R6Class$"))
((argument name: (identifier) @_key value: (identifier) @base) (#eq? @_key "inherit"))
((argument
  name: (identifier) @_key
  value: (call
    arguments: (arguments
      (argument name: (identifier) @name value: (function_definition parameters: (_) @signature)) @definition.function)))
  (#any-of? @_key "public" "private" "active"))
((argument name: (identifier) @name @constructor value: (function_definition)) (#eq? @name "initialize"))
((call function: (extract_operator lhs: (identifier) @name rhs: (identifier) @_method)) @call (#eq? @_method "new"))
((identifier) @name @value (#eq? @name "private") (#set! name "self"))

; testthat.
((call function: (_) @_callee arguments: (arguments . (argument value: (string content: (_) @name)))) @definition.test
  (#match? @_callee "^(testthat::)?(test_that|it)$"))

(binary_operator lhs: (identifier) @name operator: ["<-" "="] rhs: (_) @is) @definition.variable
(parameter name: (identifier) @parameter)
(for_statement variable: (identifier) @local)

(call function: (_) @callee) @call
(binary_operator operator: "special" @name) @call
(extract_operator lhs: (_) @receiver rhs: (identifier) @name) @reference
(namespace_operator lhs: (_) @receiver rhs: (identifier) @name) @reference
(argument name: (identifier) @plain)
(identifier) @name @reference

(function_definition) @scope
(comment) @comment
(string) @string
