import { Ajv } from 'ajv';
import { describeTool, selectTools, TOOLS } from '../src/tools.js';

const namesOf = (list) => selectTools(list).map(({ name }) => name);

test('a list names tools in any case and order, with or without the suffix', () => {
  expect(namesOf(' Get_Impact_Radius,detect_changes_tool,, detect_changes')).toEqual([
    'detect_changes_tool',
    'get_impact_radius_tool',
  ]);
  expect(namesOf('')).toHaveLength(7);
  expect(namesOf('default,list_flows')).toHaveLength(8);
  expect(TOOLS.filter((tool) => !selectTools('all').includes(tool))).toEqual(selectTools('apply_refactor'));
  expect(() => selectTools('detect_change_tool')).toThrow('Did you mean "detect_changes_tool"?');
});

test.each(TOOLS)('$name has a valid schema, in snake case', (tool) => {
  const { inputSchema } = describeTool(tool);
  expect(() => new Ajv({ strict: true }).compile(inputSchema)).not.toThrow();
  expect(Object.keys(inputSchema.properties).filter((name) => !/^[a-z_]+$/.test(name))).toEqual([]);
});

test('a hidden parameter is not advertised, and only a tool that writes is not read-only', () => {
  const params = {
    fileName: { schema: { type: 'string' }, required: true },
    old: { schema: { type: 'string' }, hidden: true },
  };
  expect(describeTool({ name: 'a', description: '', params })).toEqual({
    name: 'a',
    description: '',
    inputSchema: { type: 'object', properties: { file_name: { type: 'string' } }, required: ['file_name'] },
    annotations: { readOnlyHint: true },
  });
  expect(describeTool(selectTools('build_or_update_graph')[0]).annotations.readOnlyHint).toBe(false);
});
