import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses work from any folder of any host.
  base: "./",
  // The pictures of the gallery are fetched only when it is opened.
  build: { assetsInlineLimit: 0, target: "es2023" },
});
