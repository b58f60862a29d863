export const namedLogs = {};
