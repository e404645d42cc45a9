import { defineConfig } from "astro/config";

export default defineConfig({
  outDir: "../dist/site",
  cacheDir: "../node_modules/.astro",
  // Relative addresses let the site stand under any path. GitHub Pages would hide Astro's default, `_astro`.
  build: { assets: "assets", assetsPrefix: ".", inlineStylesheets: "never" },
  vite: {
    cacheDir: "../node_modules/.vite/site",
    // The page's Content-Security-Policy allows nothing inline.
    build: { assetsInlineLimit: 0, license: { fileName: "licences.txt" } },
    experimental: { renderBuiltUrl: (file, { ssr }) => (ssr ? `./${file}` : { relative: true }) },
    worker: { format: "es" },
  },
});
