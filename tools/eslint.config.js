import js from '@eslint/js';

export default [
  js.configs.recommended,
  {
    rules: {
      curly: 'error',
      eqeqeq: 'error',
      'no-shadow': 'error',
      // TypeScript finds these, and knows the browser's names.
      'no-undef': 'off',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
];
