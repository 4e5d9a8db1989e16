import { sketches } from "../../../sketches/index.ts";
import { messageOf } from "../../control/link.ts";
import { startStudio } from "./studio.ts";

const stage = document.querySelector<HTMLElement>(".stage")!;
startStudio(stage, sketches).catch((error: unknown) => {
  stage.textContent = `The studio could not start: ${messageOf(error)}`;
});
