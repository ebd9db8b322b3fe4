export { folderNamed, register, registered, unregister } from './registry.js';
export { listRepositories, searchRepositories } from './search.js';
