import builtInModel from "base64:model";
import type { Load } from "./api.ts";
import { fromBase64 } from "./base64.ts";
import { checkKeys, refuse } from "./checks.ts";
import { createEngine } from "./engine.ts";
import { startInstance } from "./instance.ts";
import { readModel } from "./model-file.ts";

export const load: Load = async (options) => {
  const { model, simd = true } = checkKeys("options", options, ["model", "simd"]);
  if (typeof simd !== "boolean") refuse("simd", "true or false", simd);
  const [instance, file] = await Promise.all([
    startInstance(simd),
    model === undefined ? fromBase64(builtInModel) : readModel(model),
  ]);
  return createEngine(instance, file);
};
