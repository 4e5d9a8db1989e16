import { FrameSender } from "../../export/browser/frame-sender.ts";
import { rgbaReader, yuvReader } from "../../export/browser/pixels.ts";
import { type CodecName, FORMATS } from "../../export/formats.ts";
import { flush } from "../../live/work/outbox.ts";
import { request } from "../../live/work/request.ts";
import type { Shot } from "../../render/shot.ts";

/** ffmpeg may take this long over a large frame, or over closing a large file. */
const TIMEOUT_MS = 20 * 60_000;

/** Sends frames to the studio's server, whose ffmpeg encodes them into the partial file with this id. */
export class ServerEncoder extends FrameSender {
  /** The soundtrack, if it is not the sound input's file. */
  wav?: Blob;

  constructor(
    private readonly id: string,
    private readonly options: { codec: CodecName; shot: Shot; sound: boolean },
  ) {
    const { codec, shot } = options;
    const read =
      FORMATS[codec].ffmpeg!.input === "rgba" ? rgbaReader(shot, shot.transparent ?? false) : yuvReader(shot);
    super(read, async (bytes) => void (await request("PATCH encoder", { id }, bytes, TIMEOUT_MS)));
  }

  override async start(): Promise<void> {
    // The sound file may still be on its way to the disk.
    if (this.options.sound) await flush();
    const { id, wav } = this;
    if (wav) await request("PUT file", { path: `partial/${id}.wav`, time: Date.now() }, wav);
    await request("POST encoder", { id }, new Blob([JSON.stringify({ ...this.options, sent: !!wav })]));
    await super.start();
  }

  override async save(): Promise<null> {
    await super.save();
    await request("POST encoded", { id: this.id }, undefined, TIMEOUT_MS);
    return null;
  }

  override async dispose(): Promise<void> {
    await request("DELETE encoder", { id: this.id });
  }
}
