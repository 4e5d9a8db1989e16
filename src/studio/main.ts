import { messageOf } from "../math/message.ts";
import { openCatalog } from "../media/catalog.ts";
import { startStudio } from "./studio.ts";

const stage = document.querySelector<HTMLElement>(".stage")!;
openCatalog()
  .then((sketches) => startStudio(stage, sketches))
  .catch((error: unknown) => {
    stage.textContent = `The studio could not start: ${messageOf(error)}`;
  });
