; What a sourced file defines stays defined for whoever sources this one.
((command name: (command_name) @_command . argument: (_) @module) @import
  (#any-of? @_command "source" "." "load")
  (#set! exported)
  (#set! global))

((command name: (command_name) @_command . argument: (_) @name) @definition.test . (compound_statement) @end
  (#eq? @_command "@test")
  (#strip! @name "^[\"']|[\"']$"))
(function_definition name: (word) @name @signature) @definition.function
(function_definition name: (word) @name @setup (#match? @name "^(setup|teardown)_file$"))
(program
  (function_definition name: (word) @name @setup)
  (command name: (command_name) @_command)
  (#match? @name "^(setup|teardown)$")
  (#eq? @_command "@test"))

(program (variable_assignment name: (variable_name) @name) @definition.variable)
(program (declaration_command (variable_assignment name: (variable_name) @name)) @definition.variable)
(declaration_command ["local" "declare" "typeset"] [(variable_name) @local (variable_assignment name: (variable_name) @local)])

; A command that runs its first argument.
((command name: (command_name) @_command . argument: (word) @name) @call
  (#any-of? @_command "run" "time" "trap"))
((command name: (command_name) @_command . argument: (_) @_flag . argument: (word) @name) @call
  (#eq? @_command "run")
  (#match? @_flag "^[-!]"))
(command name: (command_name (word) @name @call))
[(simple_expansion (variable_name) @name @reference) (expansion (variable_name) @name @reference)]

; Spaces and line ends tell words and commands apart.
(command argument: (_) @boundary)
[(command) (command_name) (variable_assignment)] @boundary
(comment) @comment
[(string) (raw_string) (ansi_c_string) (heredoc_body) (word)] @string
