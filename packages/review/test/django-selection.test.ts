import { open, Repo } from './support.js';

const testCase = (line, imports = '') =>
  `from django.test import TestCase\n${imports}\nclass T(TestCase):\n    def test_it(self, v: str): ${line}\n`;

const TOWN = {
  'requirements.txt': 'django\ndjangorestframework\n',
  'town/wsgi.py': '',
  'town/urls.py': `from django.urls import path, register_converter
from town import views
class Year:
    def to_python(self, text): pass
register_converter(Year, "year")
urlpatterns = [
    path("api/v1/pools/", views.pools),
    path("api/v2/pools/", views.pools),
    path("pools/<year:year>/close/", views.close),
    path("about/", views.about),
]
`,
  'town/views.py': `from django.template.loader import render_to_string
from django.views.decorators.http import require_POST
def page(name): return render_to_string(name)
def pools(request): pass
@require_POST
def close(request, year): pass
def about(request): return page("about.html")
def mail(kind: str): return render_to_string(f"mail/{kind}.txt")
`,
  'town/tags.py': `from django import template
register = template.Library()
@register.filter
def shout(text): pass
@register.filter
def sign(text): pass
`,
  'town/templates/about.html': '{{ a|shout }}',
  'town/templates/mail/hello.txt': '{{ a|sign }}',
  'town/models.py': `from django.db import models
class Pool(models.Model):
    def drain(self): pass
    def depth(self): pass
    def width(self): pass
    def label(self): pass
`,
  'town/serializers.py': `from rest_framework import serializers
from town.models import Pool
class PoolSerializer(serializers.ModelSerializer):
    wide = serializers.IntegerField(source="width")
    class Meta:
        model = Pool
        fields = ["depth", "wide"]
`,
  'town/admin.py': `from django.contrib import admin
from town.models import Pool
@admin.register(Pool)
class PoolAdmin(admin.ModelAdmin):
    list_display = ["label"]
    def has_add_permission(self, request): pass
`,
  'town/settings.py': 'ROOT_URLCONF = "town.urls"\nACCOUNT_ADAPTER = "town.adapter.Adapter"\n',
  'town/adapter.py': 'class Adapter:\n    def is_open(self): pass\n',
  'tests/test_adapter.py': testCase('v.is_open()'),
  'tests/test_versions.py': testCase('self.client.get(f"/api/v{v}/pools/")'),
  'tests/test_query.py': testCase('self.client.get("/api/v1/pools/" + v)'),
  'tests/test_refused.py': testCase('self.client.get("/pools/2020/close/")'),
  'tests/test_lost.py': testCase('self.client.get("/no/such/page/")'),
  'tests/test_redirect.py': testCase('self.assertRedirects(v, "/about/")'),
  'tests/test_unfetched.py': testCase('self.assertRedirects(v, "/about/", fetch_redirect_response=False)'),
  'tests/test_mail.py': testCase('mail(v)', 'from town.views import mail'),
  'tests/test_pool.py': testCase('Pool().save()', 'from town.models import Pool'),
  'tests/test_data.py': testCase('PoolSerializer(v).data', 'from town.serializers import PoolSerializer'),
  'tests/test_admin.py': testCase('PoolAdmin(Pool, v)', 'from town.admin import Pool, PoolAdmin'),
};

let repository;
beforeAll(async () => {
  repository = await open(Repo.of(TOWN));
});

const testsFor = async (symbol, more) =>
  (await repository.tests({ symbol, base: 'HEAD', ...more })).test_files.map((file) => file.slice(11, -3)).sort();

test.each([
  ['a path with unknown parts reaches only the routes that it may mean', 'views.py::pools', 'lost query versions'],
  ['a method that is refused reaches only the route that refuses it', 'views.py::close', 'refused'],
  ['a route runs the converters in its path', 'urls.py::Year.to_python', 'refused'],
  ['an asserted redirect is fetched, with the template that a helper is handed', 'tags.py::shout', 'lost redirect'],
  ['a parameter that is declared a text is an unknown part, and not an empty one', 'tags.py::sign', 'mail'],
  ['making a model runs none of its own methods', 'models.py::Pool.drain', ''],
  ['a serializer reads the members that its fields list', 'models.py::Pool.depth', 'data'],
  ["a serializer reads a field's source", 'models.py::Pool.width', 'data'],
  ['a class that a setting hands to a library answers to its names', 'adapter.py::Adapter.is_open', 'adapter'],
  ['an admin reads the members that it lists', 'models.py::Pool.label', 'admin'],
])('%s', async (_, symbol, expected) => {
  expect((await testsFor(`town/${symbol}`)).join(' ')).toBe(expected);
});

test('every test loads the admin', async () => {
  expect(await testsFor('PoolAdmin.has_add_permission', { safe: true })).toHaveLength(11);
});
