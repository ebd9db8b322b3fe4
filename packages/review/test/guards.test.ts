import { isGuarded } from '../src/change/guards.js';

const isMarkGuarded = (text) => {
  const line = text.split('\n').findIndex((one) => one.includes('use(')) + 1;
  return isGuarded({ file_path: 'a', line, target: 'a::use' }, () => text);
};

test.each([
  'with expect_raises_message(\n    TypeError,\n    "takes two",\n):\n    first()\n\n    second()\n    use()\n',
  'with self.assertRaisesRegex(TypeError, "takes two"):\r\n    first()\r\n    second()\r\n    use()\r\n',
  'expect do\n  first\n  second\n  use()\nend.to raise_error(NoMethodError)\n',
  'expect(() => {\n  use();\n}).toThrow(TypeError);\n',
  'try:\n    use()\nexcept AttributeError:\n    pass\n',
  'if hasattr(a, "use"):\n    a.use()\n',
  '// @ts-expect-error\nuse();\n',
])('a use is guarded in %j', (text) => expect(isMarkGuarded(text)).toBe(true));

test.each([
  'use()\n',
  'with raises(ValueError):\n    use()\n',
  'with raises(TypeError):\n    first()\n    second()\nuse()\n',
  'if ready:\n    use()\nwith raises(TypeError):\n    other()\n',
])('a use is not guarded in %j', (text) => expect(isMarkGuarded(text)).toBe(false));
