import { openCatalog } from "../../media/catalog.ts";
import { startOutput } from "./output.ts";

void openCatalog().then((sketches) =>
  startOutput(document.querySelector<HTMLElement>(".picture")!, sketches),
);
