export const prefabs = {};
