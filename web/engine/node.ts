/** Undefined outside Node. It needs no import, which bundlers would follow. */
export function nodeModule<Module>(name: string): Module | undefined {
  const host = globalThis as { process?: { getBuiltinModule?: (name: string) => Module } };
  return host.process?.getBuiltinModule?.(`node:${name}`);
}
