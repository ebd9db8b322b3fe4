((unary_operator operand: (call target: (identifier) @_attribute)) @comment
  (#any-of? @_attribute "doc" "moduledoc" "typedoc"))
((unary_operator operand: (call target: (identifier) @_attribute)) @decorator
  (#any-of? @_attribute "spec" "impl" "tag"))
; Types are written like calls.
((unary_operator operator: "@" operand: (call target: (identifier) @_attribute (arguments) @opaque))
  (#any-of? @_attribute "spec" "type" "typep" "opaque" "callback" "macrocallback"))

((call target: (identifier) @_keyword (arguments . (alias) @name)) @definition.module
  (#any-of? @_keyword "defmodule" "defprotocol"))
((call target: (identifier) @_keyword (arguments . (alias) @name (keywords . (pair value: (_) @_for)))) @definition.module
  (#eq? @_keyword "defimpl")
  (#strip! @_for "[^\\w.]")
  (#set! name "{name}.{_for}"))
((call target: (identifier) @_keyword (arguments . (alias) @name .)) @definition.module (#eq? @_keyword "defimpl"))

((call target: (identifier) @_keyword (arguments . (_) @is (keywords (pair key: (_) @_key value: (alias) @name)))) @import
  (#any-of? @_keyword "alias" "require")
  (#match? @_key "^as:")
  (#strip! @is "\\s"))
((call target: (identifier) @_keyword (arguments . (dot left: (_) @is right: (tuple (alias) @name)))) @import
  (#eq? @_keyword "alias")
  (#set! is "{is}.{name}")
  (#set! name "{name}"))
((call target: (identifier) @_keyword (arguments . [(alias) (dot right: (alias))] @is @name .)) @import
  (#eq? @_keyword "alias")
  (#strip! @name "^.*\\."))
((call target: (identifier) @_keyword (arguments . (alias) @is)) @import (#eq? @_keyword "import"))
((call target: (identifier) @_keyword (arguments . (alias) @receiver)) @call
  (#eq? @_keyword "use")
  (#set! name "__using__")
  (#set! rest))

; `use` brings what the module's `__using__` imports and defines.
((call target: (identifier) @_keyword (arguments . (alias) @is)) @import @implied
  (#eq? @_keyword "use")
  (#set! is "{is}.__used__"))
((call target: (identifier) @_keyword (arguments . (call target: (identifier) @_macro)) (do_block) @scope)
  (#eq? @_keyword "defmacro")
  (#eq? @_macro "__using__")
  (#set! owner "__used__"))
((call target: (identifier) @_keyword (do_block) @scope) (#eq? @_keyword "using") (#set! owner "__used__"))

; The clauses of one name and arity are one function.
((call
  target: (identifier) @_keyword
  (arguments .
    [
      (identifier) @name
      (call target: (identifier) @name)
      (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
    ] @signature)) @definition.function @clause
  (#match? @_keyword "^def(p|macrop?|guardp?|delegate)?$"))
((call
  target: (identifier) @_keyword
  (arguments .
    [
      (call (arguments (_) @parameter))
      (binary_operator left: (call (arguments (_) @parameter)) operator: "when")
    ]))
  (#match? @_keyword "^def(p|macrop?|guardp?|delegate)?$")
  (#set! name "_"))
(binary_operator operator: "\\\\") @name @optional
((call
  target: (identifier) @_keyword
  (arguments .
    [
      (identifier) @name
      (call target: (identifier) @name)
      (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
    ])) @private
  (#match? @_keyword "^def(macro|guard)?p$"))
((call target: (identifier) @name) @definition.function
  (#any-of? @name "defstruct" "defexception")
  (#set! name "__struct__"))
((call target: (identifier) @_keyword (arguments . (call target: (_) @_delegate) . (keywords . (pair key: (_) @_key value: (_) @receiver @name) .) @call))
  (#eq? @_keyword "defdelegate")
  (#match? @_key "^to:")
  (#set! name "{_delegate}")
  (#set! rest))

; ExUnit.
((call target: (identifier) @_keyword (arguments . (string) @name)) @definition.test
  (#any-of? @_keyword "test" "property")
  (#strip! @name "^\"|\"$"))
((call target: (identifier) @name) @definition.function @setup (#any-of? @name "setup" "setup_all"))

; Uses. `&f/1` names a function without calling it.
(unary_operator operator: "@" operand: (call target: (identifier) @plain))
(unary_operator
  operator: "&"
  operand: (binary_operator
    left: [(identifier) @name (call target: (dot left: (_) @receiver right: (identifier) @name) .)] @reference
    operator: "/"))
((struct (_) @receiver) @reference (#set! name "__struct__"))
((call target: (_) @_callee (arguments (alias) @receiver @reference))
  (#not-match? @_callee "^(use|import|alias|require|def(module|protocol))$")
  (#set! name "__module__"))
([
  (list (alias) @receiver @reference)
  (tuple (alias) @receiver @reference)
  (pair value: (alias) @receiver @reference)
  (binary_operator (alias) @receiver @reference)
  (body (alias) @receiver @reference)
  (do_block (alias) @receiver @reference)
] (#set! name "__module__"))
(call target: (identifier) @name) @call
(call target: (dot left: [(alias) (dot)] @receiver right: (identifier) @name)) @call
((call target: (dot left: (identifier) @receiver right: (identifier) @name)) @call (#eq? @receiver "__MODULE__"))
((call target: (dot left: (identifier) right: (identifier) @name) (arguments)) @dispatch)
(binary_operator operator: "|>" right: (identifier) @name @call @piped)
(binary_operator operator: "|>" @piped right: (call target: [(identifier) @name (dot right: (identifier) @name)]))
(call [(arguments (_) @argument) (do_block) @argument] (#not-match? @argument "^#"))

(comment) @comment
[(string) (charlist) (sigil) (quoted_atom)] @string
