import { defineConfig } from "vite";

// A relative base lets the page live under any path.
export default defineConfig({ base: "./", build: { modulePreload: false } });
