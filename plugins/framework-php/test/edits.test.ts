import fs from 'node:fs';
import path from 'node:path';
import { withRepository } from '../../../packages/preset/src/testkit.js';

test('a route follows edits to the aliases of the HTTP kernel', async () => {
  const kernel = (type) =>
    `<?php namespace App\\Http; class Kernel { protected $routeMiddleware = ['gate' => \\${type}::class]; }`;
  const files = {
    'composer.json': '{ "require": { "laravel/framework": "^9" } }',
    'routes/web.php': "<?php Route::view('hay', 'hay')->middleware('gate');",
    'app/Gates.php': '<?php class Day { function handle() {} } class Night { function handle() {} }',
    'app/Http/Kernel.php': kernel('Day'),
  };
  await withRepository([], { files }, async (repository) => {
    const middleware = async () => (await repository.routes()).routes.flatMap((route) => route.middleware);
    expect(await middleware()).toEqual(['app/Gates.php::Day.handle']);
    fs.writeFileSync(path.join(repository.root, 'app/Http/Kernel.php'), kernel('Night'));
    expect(await middleware()).toEqual(['app/Gates.php::Night.handle']);
  });
});
