// The analyzer declares only its plugin interface.

declare module "@custom-elements-manifest/analyzer/index.js" {
  export const ts: {
    createSourceFile(
      name: string,
      text: string,
      target: number,
      hasParents: boolean,
      kind: number,
    ): unknown;
    ScriptTarget: { Latest: number };
    ScriptKind: { TS: number };
  };
  interface Module {
    path: string;
    declarations: { name: string; tagName: string }[];
    exports: object[];
  }
  export function create(options: { modules: unknown[] }): { modules: Module[] };
}
