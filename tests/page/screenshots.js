// Saves a picture of every state, at every size, in light and dark: node screenshots.js DIRECTORY

import { test } from "node:test";
import { SIZES, tour } from "./states.js";
import { device } from "./support.js";

test("screenshots", async (t) => {
  await tour(t, await device(t), async (state, page) => {
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      for (const size of SIZES) {
        await page.setViewportSize(size);
        await page.screenshot({
          path: `${process.argv[2]}/${state}-${size.width}x${size.height}-${colorScheme}.png`,
        });
      }
    }
  });
});
