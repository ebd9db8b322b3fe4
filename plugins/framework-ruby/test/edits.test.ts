import fs from 'node:fs';
import path from 'node:path';
import { withRepository } from '../../../packages/preset/src/testkit.js';

test('a route follows edits to a drawn file, a new controller and the filters of its base', async () => {
  const [base, drawn] = ['app/controllers/application_controller.rb', 'config/routes/fleet.rb'];
  const files = {
    Gemfile: 'gem "rails"',
    'config/routes.rb': 'Rails.application.routes.draw { draw :fleet }',
    [drawn]: 'resources :oars, only: :index',
    [base]: 'class ApplicationController\n  def guard; end\nend',
  };
  await withRepository([], { files }, async (repository) => {
    const after = async (file, text) => {
      fs.writeFileSync(path.join(repository.root, file), text);
      const { routes } = await repository.routes();
      return routes
        .flatMap(({ name, handlers, middleware }) => [name, ...handlers, ...middleware])
        .map((one) => one.replace(/.*::/, ''));
    };
    await repository.routes();
    expect(await after(drawn, '\uFEFFresources :boats,\r\n  only: :show\r\n')).toEqual(['GET /boats/{id}']);
    expect(
      await after(
        'app/controllers/boats_controller.rb',
        'class BoatsController < ApplicationController\n  def show; end\nend',
      ),
    ).toEqual(['GET /boats/{id}', 'BoatsController.show']);
    expect(await after(base, 'class ApplicationController\n  before_action :guard\n  def guard; end\nend')).toEqual([
      'GET /boats/{id}',
      'BoatsController.show',
      'ApplicationController.guard',
    ]);
  });
});
