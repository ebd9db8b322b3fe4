import { withRepository } from '../../preset/src/testkit.js';

const PET = 'export class Pet { age() {} idle() {} }\n';
const EXPRESS = {
  'package.json': '{"dependencies": {"express": "4"}}',
  'pet.js': PET,
  'app.js': "export const show = (req, res) => res.render('pet');\n",
};

test.each([
  [
    'Django',
    'Pet.age',
    {
      'requirements.txt': 'django\n',
      'pet.py': 'class Pet:\n    def age(self): pass\n    def idle(self): pass\n',
      'templates/pet.html': '{% if pet.age > 1 %}{{ "pet.idle" }} pet.idle {# {{ pet.idle }} #}{% endif %}',
    },
  ],
  ['EJS', 'Pet.age', { ...EXPRESS, 'views/pet.ejs': '<p>pet.idle <%=\n pet.age() %></p>' }],
  ['Pug', 'Pet.age', { ...EXPRESS, 'views/pet.pug': 'div.idle\n  p.note= pet.age()\n' }],
  [
    'Angular',
    'Pet.age',
    {
      'package.json': '{"dependencies": {"@angular/core": "18"}}',
      'src/app/pet.ts': PET,
      'src/app/pet.component.ts':
        "import { Component } from '@angular/core';\n@Component({ templateUrl: './pet.component.html' }) class Card {}",
      'src/app/pet.component.html': '<p [title]="pet?.age()">pet.idle</p>',
    },
  ],
  [
    'Thymeleaf',
    'Pet.getAge',
    {
      'src/main/java/Pet.java': 'class Pet { int getAge() { return 1; } void idle() {} }',
      'src/main/resources/templates/pet.html': '<p th:text="${pet.age}">pet.idle</p>',
    },
  ],
  [
    'Go',
    'Pet.Age',
    {
      'pet.go':
        'package a\nimport "html/template"\ntype Pet struct{}\nfunc (Pet) Age() {}\nfunc (Pet) idle() {}\n' +
        'func show() { template.ParseFiles("pet.tmpl") }\n',
      'pet.tmpl': '{{ .Pet.Age }}',
    },
  ],
])('a template for %s may call the members that its code names', (_, target, files) =>
  withRepository([], { files }, async (repository) => {
    const countFor = async (one) => (await repository.query({ pattern: 'callers_of', target: one })).possible_callers;
    expect([await countFor(target), await countFor('Pet.idle')]).toEqual([1, 0]);
  }),
);

test('a test reaches a method through the template that it renders', async () => {
  const files = {
    'requirements.txt': 'django\n',
    'pet.py': 'class Pet:\n    def age(self): pass\n',
    'templates/pet.html': '{{ pet.age }}',
    'test_pet.py':
      'from django.template.loader import render_to_string\nfrom pet import Pet\n' +
      'def test_page(): render_to_string("pet.html", {"pet": Pet()})\n',
    'test_other.py': 'def test_other(): pass\n',
  };
  const found = await withRepository([], { files }, (one) => one.tests({ symbol: 'Pet.age', base: 'HEAD' }));
  expect(found.test_files).toEqual(['test_pet.py']);
});
