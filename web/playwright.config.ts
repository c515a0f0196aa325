import { defineConfig } from "@playwright/test";

const port = Number(process.env.PORT ?? 4817);
// The page must work from any folder of a host.
const folder = "/some/folder/";

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 2,
  fullyParallel: true,
  // No test is about speed, so these only end one that hangs.
  timeout: 400_000,
  expect: { timeout: 240_000 },
  use: { baseURL: `http://localhost:${port}${folder}`, launchOptions: { executablePath: process.env.CHROMIUM } },
  webServer: { command: `vite preview --port ${port} --strictPort --base ${folder}`, port },
});
