import base from '../../jest.config.js';

export default {
  ...base,
  rootDir: '../..',
  roots: ['<rootDir>/e2e/runners'],
  testPathIgnorePatterns: ['/node_modules/'],
  testTimeout: 300_000,
};
