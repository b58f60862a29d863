export const customTools = {};
