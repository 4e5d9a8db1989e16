import { SHOWS_FOLDER } from "../../kiosk/node/state-folder.ts";
import { messageOf } from "../../math/message.ts";
import { readSize, type Size } from "../../render/shot.ts";
import { findFolder } from "../../server/folder/find.ts";
import { describeGraphics } from "../../server/graphics.ts";
import { BROWSER, findProgram } from "../../server/programs.ts";
import { workRoot } from "../../server/work/work-folder.ts";
import type { Finding } from "../finding.ts";
import references from "../references.json";
import { findFault } from "../thumbnail.ts";
import { checkDesktop, checkDisk, checkFfmpeg } from "./machine.ts";
import { type DoctorPage, withDoctorPage } from "./page.ts";

/** The flags of `somscape doctor`. */
interface DoctorOptions {
  readonly size: string;
  readonly browserFlag?: readonly string[];
}

/** Below this many frames a second, motion looks uneven. */
const SMOOTH = 27;
const DRIVER = `Update the graphics driver and the browser, or set ${BROWSER.setting} to another browser.`;
const REFERENCES: Readonly<Record<string, string>> = references;

async function checkPiece(page: DoctorPage, subject: string, size: Size): Promise<Finding[]> {
  const { thumbnail, rate = 0 } = await page.call("tryPiece", subject, size);
  const fault = findFault(thumbnail, [...Buffer.from(REFERENCES[subject], "base64")]);
  if (fault) return [{ level: "fail", subject, text: `Its picture is ${fault}.`, advice: DRIVER }];
  const text = `It draws correctly, at ${rate.toFixed(rate < 10 ? 1 : 0)} frames a second.`;
  if (rate >= SMOOTH) return [{ level: "ok", subject, text }];
  const advice =
    "To play it smoothly, try a smaller --size and give the output that size, or play a render of it.";
  return [{ level: "note", subject, text, advice }];
}

function describeBrowser({ version, graphics }: DoctorPage): Finding[] {
  const renderer = { subject: "Renderer", text: describeGraphics(graphics) };
  const advice = "If the machine has a GPU, install its maker's driver. A remote desktop can also hide it.";
  return [
    { level: "ok", subject: "Browser", text: `${findProgram(BROWSER)}, version ${version}.` },
    graphics.kind === "gpu" ? { level: "ok", ...renderer } : { level: "note", ...renderer, advice },
  ];
}

/** `somscape doctor`. It prints each finding as it comes, and fails if any does. */
export async function doctor(named: readonly string[], options: DoctorOptions): Promise<void> {
  const size = readSize(options.size);
  const all = Object.keys(REFERENCES);
  const unknown = named.find((piece) => !all.includes(piece));
  if (unknown !== undefined)
    throw new Error(`There is no built-in piece "${unknown}". They are ${all.join(", ")}.`);

  const findings: Finding[] = [];
  async function check(subject: string, find: () => Promise<Finding[]>, advice?: string): Promise<void> {
    const failed = (error: unknown): Finding[] => [
      { level: "fail", subject, text: messageOf(error), advice },
    ];
    for (const finding of await find().catch(failed)) {
      const isNew = finding.advice && findings.every((earlier) => earlier.advice !== finding.advice);
      const text = [finding.text, ...(isNew ? [finding.advice] : [])].join("\n");
      const level = finding.level === "fail" ? "FAIL" : finding.level;
      console.log(level.padEnd(6) + finding.subject.padEnd(12) + text.replaceAll("\n", "\n".padEnd(19)));
      findings.push(finding);
    }
  }

  await check("Disk", async () => [
    await checkDisk(workRoot(findFolder()?.root), "set SOMSCAPE_WORK to another folder"),
    await checkDisk(SHOWS_FOLDER, "give show another folder with --state"),
    ...checkDesktop(),
  ]);
  await check("ffmpeg", checkFfmpeg);
  await check("Browser", () =>
    withDoctorPage(options.browserFlag ?? [], async (page) => {
      await check("Browser", async () => describeBrowser(page));
      await check("WebGPU", () => page.call("checkWebGpu"), DRIVER);
      await check("Codecs", () => page.call("checkCodecs"), DRIVER);
      await check("Devices", () => page.call("checkDevices"));
      console.log(`\nThe pieces, at ${size.width}x${size.height}:`);
      for (const piece of named.length > 0 ? named : all)
        await check(piece, () => checkPiece(page, piece, size), DRIVER);
      return [];
    }),
  );

  const failures = findings.filter(({ level }) => level === "fail").map(({ subject }) => subject);
  if (failures.length > 0) throw new Error(`These checks failed: ${[...new Set(failures)].join(", ")}.`);
  console.log("\nNothing failed.");
}
