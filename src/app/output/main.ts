import { sketches } from "../../../sketches/index.ts";
import { startOutput } from "./output.ts";

void startOutput(document.querySelector<HTMLElement>(".picture")!, sketches);
