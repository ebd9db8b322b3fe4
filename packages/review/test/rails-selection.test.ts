import { open, Repo } from './support.js';

const testCase = (base, line) => `class ATest < ${base}\n  def test_it\n    ${line}\n  end\nend\n`;

const FILES = {
  Gemfile: "gem 'rails'\n",
  'config/routes.rb': 'Rails.application.routes.draw do\n  resources :pools, only: [:index]\nend\n',
  'app/controllers/application_controller.rb':
    'class ApplicationController < ActionController::Base\n  helper Menus\n  def page\n    title\n  end\n  def title; end\nend\n',
  'app/controllers/pools_controller.rb':
    'class PoolsController < ApplicationController\n  def index\n    page\n  end\n  def title; end\nend\n',
  'lib/nested.rb': `module Nested
  def self.included(base)
    base.class_eval do
      before_create :nest
    end
  end
  def nest; end
  def idle; end
end
`,
  'lib/ranked.rb': `module Ranked
  def acts_as_ranked
    include Ranking
    before_save :rank
  end
  module Ranking
    def rank; end
  end
end
`,
  'app/models/pool.rb':
    'class Pool < ActiveRecord::Base\n  include Nested\n  extend Ranked\n  acts_as_ranked\n' +
    '  acts_as_tagged\n  validates :opened, date: true\n  after_save { Mailer.announce }\n' +
    '  has_many :lanes, after_add: :count\n  def count; end\n  def reload\n    super\n  end\n  def drain; end\nend\n',
  'config/initializers/patches.rb': 'module ActiveRecord\n  class Base\n    def label; end\n  end\nend\n',
  'lib/page_footer.rb': 'class PageFooter < Prawn::Document\n  def footer; end\nend\n',
  'test/footer_test.rb': testCase('Minitest::Test', 'PageFooter.new').replace('A', 'D'),
  'lib/tagged.rb': 'module Tagged\n  def acts_as_tagged; end\nend\n',
  'lib/menus.rb': `module Menus
  def menu(kind)
    name = "draw_#{kind}"
    send(name)
  end
  def draw_top; end
  def other; end
  def sign; end
  def refresh_path; end
  def quoted; end
end
`,
  'app/views/pools/index.html.erb': '<%= render partial: @layout %>',
  'app/views/pools/_board.html.erb': `<%= menu(:top) %><%= tag.a(onclick: "go('#{refresh_path} quoted')") %>`,
  'app/validators/date_validator.rb':
    'class DateValidator < ActiveModel::EachValidator\n  def validate_each; end\nend\n',
  'app/models/mailer.rb':
    'class Mailer < ActionMailer::Base\n  def self.announce\n    opened.deliver_later\n  end\n  def opened; end\nend\n',
  'app/views/mailer/opened.text.erb': '<%= sign %>',
  'test/integration/request_test.rb': testCase('ActionDispatch::IntegrationTest', "get '/pools'").replace('A', 'B'),
  'test/models/list_test.rb': testCase('ActiveSupport::TestCase', 'outside.index(1)').replace('A', 'C'),
  'test/models/pool_test.rb': testCase('ActiveSupport::TestCase', 'Pool.new'),
};

let repository;
beforeAll(async () => {
  repository = await open(Repo.of(FILES));
});

test.each([
  ['an action is reached by a request, and not by a call of its name', 'PoolsController.index', ['request']],
  ["a request runs its controller's overrides", 'PoolsController.title', ['request']],
  ['a module adds a callback when it is included', 'Nested.nest', ['pool']],
  ['its other methods do not run for that', 'Nested.idle', []],
  ['a macro adds a callback', 'Ranking.rank', ['pool']],
  ['a module that is mixed in out of sight answers to its names', 'Tagged.acts_as_tagged', ['pool']],
  ['an option runs the validator of its name', 'DateValidator.validate_each', ['pool']],
  ["a computed partial calls a controller's helper, which sends a name that it built", 'Menus.draw_top', ['request']],
  ['that name fits no other method', 'Menus.other', []],
  ['a view runs the code in a string', 'Menus.refresh_path', ['request']],
  ['and not its words', 'Menus.quoted', []],
  ['an association runs its callbacks', 'Pool.count', ['pool']],
  ['Rails calls the methods of its own that a model overrides', 'Pool.reload', ['pool']],
  ["and none of the model's others", 'Pool.drain', []],
  ['any other base from outside may call any method', 'PageFooter.footer', ['footer']],
  ['a mailer delivers its own message, and renders its view', 'Menus.sign', ['pool']],
])('%s', async (_, symbol, expected) => {
  const { test_files } = await repository.tests({ symbol, base: 'HEAD' });
  expect(test_files.map((file) => /(\w+)_test/.exec(file)[1])).toEqual(expected);
});

test('a spec gets to a model through a factory or a fixture, and a shared example runs where it is used', async () => {
  const spec = (body) => `RSpec.describe 'a' do\n  ${body}\nend\n`;
  const specs = await open(
    Repo.of({
      Gemfile: "gem 'rails'\ngem 'factory_bot_rails'\n",
      'app/models/pool.rb': 'class Pool < ActiveRecord::Base\n  def drain; end\nend\n',
      'app/models/lane.rb': 'class Lane < ActiveRecord::Base\n  def drain; end\n  def self.pool = Pool\nend\n',
      'app/models/club.rb': 'class Club\n  def self.lane = Lane\nend\n',
      'spec/factories/pools.rb': 'FactoryBot.define do\n  factory :pool, aliases: [:basin] do\n  end\nend\n',
      'spec/factories/lidos.rb': 'FactoryBot.define do\n  factory :lido, parent: :pool\nend\n',
      'spec/factories/lanes.rb': "FactoryBot.define do\n  factory :fast, class: 'Lane'\nend\n",
      'spec/support/drained.rb': "RSpec.shared_examples 'drained' do\n  context('a') { it { subject.drain } }\nend\n",
      'spec/alias_spec.rb': spec('it { create_list(:basin, 2).first.drain }'),
      'spec/child_spec.rb': spec('it { FactoryBot.build(:lido).drain }'),
      'spec/fixture_spec.rb': spec('it { pools(:deep).drain }'),
      'spec/lane_spec.rb': spec('it { create(:fast).drain }'),
      'spec/shared_spec.rb': spec("subject { build(:pool) }\n  it_behaves_like 'drained'"),
    }),
  );
  const specsFor = async (symbol) =>
    (await specs.tests({ symbol, base: 'HEAD' })).test_files.map((file) => file.slice(5, -8)).sort();
  expect(await specsFor('Pool.drain')).toEqual(['alias', 'child', 'fixture', 'shared']);
  expect(await specsFor('Lane.drain')).toEqual(['lane']);
});

test('an example that moves to a shared group still has the names of the group that uses it', async () => {
  const group = (body) => `RSpec.describe 'a' do\n  let(:pool) { 1 }\n  ${body}\nend\n`;
  const example = "it('fills') { pool }";
  const repo = Repo.of({ 'spec/a_spec.rb': group(example) });
  repo.write({ 'spec/a_spec.rb': `RSpec.shared_examples 'b' do\n  ${example}\nend\n${group("it_behaves_like 'b'")}` });
  const { breaking_changes, doubtful_uses } = await (await open(repo)).detectChanges({ base: 'HEAD' });
  expect([...breaking_changes, ...doubtful_uses]).toEqual([]);
});
