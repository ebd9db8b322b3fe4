; A block is named as expressions name it: `var.region`, `aws_vpc.main`, `data.aws_ami.base`, `module.network`.
((block . (identifier) @_kind . (_) @_type . (_) @name . (block_start)) @definition.variable
  (#eq? @_kind "resource")
  (#strip! @_type "\"")
  (#strip! @name "\"")
  (#set! name "{_type}.{name}"))
((block . (identifier) @_kind . (_) @_type . (_) @name . (block_start)) @definition.variable
  (#any-of? @_kind "data" "ephemeral")
  (#strip! @_type "\"")
  (#strip! @name "\"")
  (#set! name "{_kind}.{_type}.{name}"))
((block . (identifier) @_kind . (_) @name . (block_start)) @definition.variable
  (#any-of? @_kind "variable" "output" "module")
  (#strip! @_kind "iable$")
  (#strip! @name "\"")
  (#set! name "{_kind}.{name}"))
((block . (identifier) @_kind (body (attribute (identifier) @name) @definition.variable))
  (#eq? @_kind "locals")
  (#set! name "local.{name}"))
((block . (identifier) @_kind . (_) @name . (block_start)) @definition.test
  (#eq? @_kind "run")
  (#strip! @name "\""))

; A module block holds the folder that is its source, and its arguments set that folder's variables.
((block . (identifier) @_kind . (_) @name (body (attribute (identifier) @_key (expression) @is)))
  (#eq? @_kind "module")
  (#eq? @_key "source"))
((block . (identifier) @_kind (body (attribute (identifier) @_key (expression (_ (string_lit (template_literal) @module))) @value)))
  (#eq? @_kind "module")
  (#eq? @_key "source"))
((block . (identifier) @_kind . (_) @receiver (body (attribute (identifier) @name @reference)))
  (#eq? @_kind "module")
  (#not-any-of? @name "source" "version" "count" "for_each" "providers" "depends_on")
  (#strip! @receiver "\"")
  (#set! receiver "module.{receiver}")
  (#set! name "var.{name}"))

; `moved` and `removed` name what is gone.
((block . (identifier) @_kind (body (attribute (identifier) @_key (expression (variable_expr) @plain))))
  (#any-of? @_kind "moved" "removed")
  (#eq? @_key "from"))

((variable_expr) @_kind . (get_attr) @receiver . (index)? . (get_attr (identifier) @name @reference)
  (#eq? @_kind "module")
  (#set! receiver "module{receiver}")
  (#set! name "output.{name}"))
((variable_expr) @name @reference . (get_attr) @_type . (get_attr) @_label
  (#any-of? @name "data" "ephemeral")
  (#set! name "{name}{_type}{_label}"))
((variable_expr) @name @reference . (get_attr) @_label
  (#not-any-of? @name "each" "count" "path" "self" "terraform")
  (#set! name "{name}{_label}"))

(comment) @comment
[(string_lit) (template_expr)] @string
