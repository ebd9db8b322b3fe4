# ruby -r./observe.rb ...: writes the calls between a corpus's methods that a run makes to OBSERVED, as places.js reads them.
require 'json'

root = "#{Dir.pwd}/"
sites = {}
trace = TracePoint.new(:call) do |call|
  next unless call.path.start_with?(root)

  # A native method, such as `new` or `send`, has the place of the code that called it.
  from = caller_locations(2, 1).first
  sites[[from.absolute_path, from.lineno, call.path, call.lineno, call.callee_id]] = true if from
end

at_exit do
  trace.disable
  own = sites.keys.select { |file,| file&.start_with?(root) }
  calls = own.map { |file, line, target, at, name| [file.delete_prefix(root), line, name, [target.delete_prefix(root), at]] }
  File.write(ENV.fetch('OBSERVED'), JSON.generate(calls))
end
trace.enable
