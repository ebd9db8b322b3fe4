#!/usr/bin/env node
const { loadScript } = require('./script.js');

loadScript('crg.script.js')
  .cli()
  .then(({ main }) => main(process.argv.slice(2)));
