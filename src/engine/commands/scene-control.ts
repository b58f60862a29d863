export const sceneControl = {};
