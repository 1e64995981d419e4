import type { Count } from "./api.ts";

export const count: Count = () => Promise.reject(new Error("to come"));
