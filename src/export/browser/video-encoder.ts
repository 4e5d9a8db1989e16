import { FrameEncoder } from "ccapture.js";
import {
  canEncodeVideo,
  Mp4OutputFormat,
  Output,
  Quality,
  StreamTarget,
  type StreamTargetChunk,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";
import type { Canvas } from "../../render/screen.ts";
import type { VideoEncoding } from "../protocol.ts";
import type { Shot } from "../../render/shot.ts";
import { bitrateFor, FORMATS, KEY_SECONDS } from "../formats.ts";
import { addAudioTrack } from "./audio-track.ts";
import { type PixelReader, REC_709 } from "./pixels.ts";

const CHUNK_BYTES = 1 << 20;

/** Out of 63. Held to a bitrate instead, the browser's VP9 sharpens and softens three times a second. */
const VP9_QUANTIZER = 22;

function settingsOf(shot: Shot, { codec, bitrate, software }: VideoEncoding) {
  const quantizer = codec === "vp9" && !bitrate ? VP9_QUANTIZER : undefined;
  return {
    quality: new Quality({ bitrate: bitrate ?? bitrateFor(shot), quantizer }),
    hardwareAcceleration: software ? "prefer-software" : "no-preference",
  } as const;
}

/** In a key frame of VP9's profile 0, the fifth byte starts with the color space (2 is Rec. 709) and a bit for full range. */
function tagVp9(keyFrame: Uint8Array): void {
  keyFrame[4] = (2 << 5) | (keyFrame[4] & 0x0f);
}

/** Whether this browser can encode a shot. */
export function canEncode(shot: Shot, encoding: VideoEncoding): Promise<boolean> {
  const { width, height } = shot;
  // WebKitGTK 2.50 crashes if it is asked about an encoder before anything has started GStreamer, as this does.
  document.createElement("video").canPlayType("video/mp4");
  return canEncodeVideo(FORMATS[encoding.codec].browser!, {
    width,
    height,
    ...settingsOf(shot, encoding),
  });
}

/** Encodes H.264 in MP4 or VP9 in WebM with the browser's own encoder, and writes the file out as it grows. */
export class VideoFileEncoder extends FrameEncoder {
  readonly #output: Output;
  readonly #source: VideoSampleSource;
  #packets = 0;
  #writeSound?: (until: number) => Promise<void>;

  /** `read` is a `yuvReader`. `write` may go back in the file, and holds up the recording until it is done. */
  constructor(
    private readonly shot: Shot,
    private readonly encoding: VideoEncoding,
    private readonly read: PixelReader,
    write: (chunk: StreamTargetChunk) => Promise<void>,
  ) {
    super({ framerate: shot.fps });
    this.#output = new Output({
      // Room kept for the index at the front lets a player start at once, with nothing held in memory.
      format:
        FORMATS[encoding.codec].containers[0] === "mp4"
          ? new Mp4OutputFormat({ fastStart: "reserve" })
          : new WebMOutputFormat(),
      target: new StreamTarget(new WritableStream({ write }), { chunked: true, chunkSize: CHUNK_BYTES }),
    });
    this.#source = new VideoSampleSource({
      codec: FORMATS[encoding.codec].browser!,
      ...settingsOf(shot, encoding),
      keyFrameInterval: KEY_SECONDS,
      onEncodedPacket: ({ data, type }, meta) => {
        this.#packets++;
        // Firefox encodes the planes as they are, but does not pass on their color space.
        if (encoding.codec === "vp9" && type === "key") tagVp9(data);
        if (meta?.decoderConfig) meta.decoderConfig.colorSpace = REC_709;
      },
    });
    this.#output.addVideoTrack(this.#source, { frameRate: shot.fps, maximumPacketCount: shot.frames });
    if (encoding.comment) this.#output.setMetadataTags({ comment: encoding.comment });
  }

  /** Gives the video a soundtrack. Call it before the first frame. */
  async addSound(sound: AudioBuffer): Promise<void> {
    this.#writeSound = await addAudioTrack(
      this.#output,
      this.encoding.codec,
      sound,
      this.shot.frames / this.shot.fps,
    );
  }

  override async start(): Promise<void> {
    await super.start();
    await this.#output.start();
  }

  override async add(canvas: Canvas): Promise<void> {
    const { width, height, fps } = this.shot;
    const layout = { format: "I420", codedWidth: width, codedHeight: height, colorSpace: REC_709 } as const;
    const frame = new VideoFrame(await this.read(canvas), { ...layout, timestamp: 0 });
    const sample = new VideoSample(frame, { timestamp: this.frames / fps, duration: 1 / fps });
    await this.#source.add(sample).finally(() => sample.close());
    await this.#writeSound?.((this.frames + 1) / fps);
    await super.add();
  }

  /** Completes the file with the frames added so far. */
  override async save(): Promise<null> {
    await this.#output.finalize();
    if (this.#packets !== this.frames)
      throw new Error(`The encoder gave back ${this.#packets} of ${this.frames} frames.`);
    return null;
  }

  override async dispose(): Promise<void> {
    if (this.#output.state === "started") await this.#output.cancel();
  }
}
