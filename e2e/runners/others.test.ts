import { testRunners } from './support.js';

const PYTHON = 'def answer():\n    return 41\n';
const GO = { 'm/a.go': 'package m\n\nfunc Answer() int { return 41 }\n', 'm/go.mod': 'module m\n\ngo 1.19\n' };
const goTest = (head, signature) =>
  `${head}package m\n\nimport "testing"\n\nfunc ${signature} {\n\tif Answer() != 41 {\n\t\tt.Fail()\n\t}\n}\n`;
const RUBY = { 'lib/a.rb': 'def answer\n  41\nend\n' };

testRunners({
  'pytest, in a service of its own': [
    'python -m pytest --version',
    {
      'api/a.py': PYTHON,
      'api/pyproject.toml': '',
      'api/tests/test_a.py':
        'from a import answer\ndef test_a():\n    assert answer() == 41\nif False:\n    def test_b():\n        answer()\n',
    },
  ],
  Django: [
    'python -m django --version',
    {
      'shop/a.py': PYTHON,
      'shop/__init__.py': '',
      'shop/tests.py':
        'from django.test import SimpleTestCase\nfrom .a import answer\n' +
        'class A(SimpleTestCase):\n    def test_a(self):\n        assert answer() == 41\n',
      'manage.py':
        'from django.conf import settings\nfrom django.core import management\n' +
        'settings.configure()\nmanagement.execute_from_command_line()\n',
    },
  ],
  'a Go test with a build tag': [
    'go version',
    { ...GO, 'm/a_test.go': goTest('//go:build slow\n\n', 'TestA(t *testing.T)') },
  ],
  'a Go benchmark': ['go version', { ...GO, 'm/a_test.go': goTest('', 'BenchmarkA(t *testing.B)') }],
  'a Cargo test behind a feature': [
    'cargo --version',
    {
      'src/lib.rs': 'pub fn answer() -> u8 { 41 }\n',
      'tests/a.rs':
        '#![cfg(feature = "slow")]\n#[test]\nfn answers() { let got = a::answer(); assert_eq!(got, 41); }\n',
      'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n[features]\nslow = []\n',
    },
  ],
  Minitest: [
    'ruby -rminitest -e 0',
    {
      ...RUBY,
      'test/a_test.rb':
        "require 'minitest/autorun'\nrequire 'a'\nclass ATest < Minitest::Test\n  def test_a\n    assert_equal 41, answer()\n  end\nend\n",
    },
  ],
  RSpec: [
    'rspec --version',
    {
      ...RUBY,
      'spec/a_spec.rb':
        "require 'a'\nRSpec.describe 'a' do\n  it 'answers' do\n    expect(answer()).to eq(41)\n  end\nend\n",
    },
  ],
  Rails: [
    'ruby -rrails -e 0',
    {
      ...RUBY,
      'test/a_test.rb':
        "require 'active_support/testing/autorun'\nrequire_relative '../lib/a'\n" +
        "class ATest < ActiveSupport::TestCase\n  test 'answers' do\n    assert_equal 41, answer()\n  end\nend\n",
      'config/application.rb': "require 'rails'\nclass Application < Rails::Application; end\n",
      'bin/rails':
        "#!/usr/bin/env ruby\nrequire 'rails'\nAPP_PATH = File.expand_path('../config/application', __dir__)\nrequire 'rails/commands'\n",
    },
    'chmod +x bin/rails',
  ],
  PHPUnit: [
    'phpunit --version',
    {
      'src/a.php': '<?php\nfunction answer() { return 41; }\n',
      'tests/ATest.php': `<?php
require_once __DIR__ . '/../src/a.php';
class ATest extends PHPUnit\\Framework\\TestCase {
  public function testAnswers() { $this->assertSame(41, answer()); }
}`,
    },
    'mkdir -p vendor/bin && ln -s "$(command -v phpunit)" vendor/bin',
  ],
  CTest: [
    'cmake --version',
    {
      'src/a.c': '#include "a.h"\nint answer(void) { return 41; }\n',
      'src/a.h': 'int answer(void);\n',
      'tests/test_a.c': '#include "../src/a.h"\nint main(void) { return answer() != 41; }\n',
      'CMakeLists.txt':
        'cmake_minimum_required(VERSION 3.20)\nproject(a C)\nenable_testing()\n' +
        'add_executable(test_a tests/test_a.c src/a.c)\nadd_test(NAME a COMMAND test_a)\n',
    },
    'cmake -B build',
  ],
  Bats: [
    'bats --version',
    {
      'lib/a.bash': 'answer() {\n  echo 41\n}\n',
      'test/a.bats': 'load ../lib/a\n@test "answers" {\n  [ "$(answer)" = 41 ]\n}\n',
    },
  ],
  busted: [
    'busted --version',
    {
      'a.lua': 'local M = {}\nfunction M.answer() return 41 end\nreturn M\n',
      'spec/a_spec.lua': "local a = require('a')\nit('answers', function() assert.equal(41, a.answer()) end)\n",
      '.busted': 'return {}\n',
    },
  ],
  Mix: [
    'mix --version',
    {
      'lib/a.ex': 'defmodule A do\n  def answer, do: 41\nend\n',
      'test/a_test.exs':
        'defmodule ATest do\n  use ExUnit.Case\n  test "answers" do\n    assert A.answer() == 41\n  end\nend\n',
      'test/test_helper.exs': 'ExUnit.start()\n',
      'mix.exs': 'defmodule A.MixProject do\n  use Mix.Project\n  def project, do: [app: :a, version: "0.1.0"]\nend\n',
    },
  ],
  testthat: [
    'Rscript -e "library(testthat)"',
    {
      'R/a.R': 'answer <- function() 41\n',
      'tests/testthat/test-a.R': 'test_that("answers", {\n  expect_equal(answer(), 41)\n})\n',
      DESCRIPTION: 'Package: answers\nVersion: 0.1\n',
    },
  ],
  Terraform: [
    'terraform version',
    {
      'main.tf': 'output "answer" {\n  value = 41\n}\n',
      'tests/a.tftest.hcl':
        'run "answers" {\n  assert {\n    condition = output.answer == 41\n    error_message = "Wrong."\n  }\n}\n',
    },
  ],
  Zig: [
    'zig version',
    {
      'src/a.zig':
        'fn answer() u8 {\n    return 41;\n}\ntest "answers" {\n    if (answer() != 40 + 1) return error.Wrong;\n}\n',
      'build.zig': `pub fn build(b: *@import("std").Build) void {
    const module = b.createModule(.{ .root_source_file = b.path("src/a.zig"), .target = b.graph.host });
    b.step("test", "").dependOn(&b.addRunArtifact(b.addTest(.{ .root_module = module })).step);
}`,
    },
  ],
});
