// These run in the page. Each time is by the wall clock, until the GPU has finished, and the best of three.

/** Rows a second on each back end for a map of this size, and how near the GPU's shorter searches come. */
export async function measureMap({ width, height, batch }) {
  const { gridWeights, Random, Som, winnersOf } = window.somscape;
  const gpu = await window.openGpu();
  const { source } = (await window.startRun({ piece: "weave", side: 16, source: "panda" })).moment();
  const random = new Random(1);
  const sample = (count) => source.samples(random, count, { position: 0.5, color: 1 });
  const half = Object.fromEntries(Object.entries(source.bounds).map(([key, value]) => [key, value / 2]));

  // A map that has cooled, and so is folded as a piece's is.
  const cooled = new Som({
    width: 32,
    height: 32,
    dimensions: 5,
    weights: gridWeights({ width: 32, height: 32 }, half, [0.6, 0, 0]),
  });
  let grown = cooled;
  for (const share of [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1]) {
    grown = grown.resize(Math.round(width * share), Math.round(height * share));
    grown.train(sample(Math.ceil(grown.size / 4)), { epochs: 1, radius: [8, 4], rate: 0.1 });
  }
  const saved = grown.save();
  const [few, many] = [sample(16_384), sample(batch.rows)];
  const { pixels } = winnersOf(grown, source, { width: 1920, height: 1080 }, 0.5);

  const works = {
    online: [8 * 16_384, (som) => som.train(few, { epochs: 8, radius: 4, rate: 0.005 })],
    batch: [batch.rows, (som) => som.train(many, { mode: "batch", epochs: 1, radius: batch.radius })],
    frame: [1920 * 1080, (som) => som.packedImage(pixels) ?? som.mapPixels(pixels)],
  };
  const rates = {};
  for (const [name, [rows, work]] of Object.entries(works)) {
    rates[name] = {};
    for (const backend of ["cpu", "gpu"]) {
      const som = Som.load(saved, backend);
      for (let run = 0; run < 3; run++) {
        const start = performance.now();
        work(som);
        await gpu.done();
        rates[name][backend] = Math.max(
          rates[name][backend] ?? 0,
          (1000 * rows) / (performance.now() - start),
        );
      }
    }
  }

  const weights = grown.weights();
  const nearness = (rows, found) => {
    const exact = grown.map(rows);
    const distance = (row, node) =>
      Math.hypot(...[0, 1, 2, 3, 4].map((d) => rows[5 * row + d] - weights[5 * node + d]));
    const total = (nodes) => nodes.reduce((sum, node, row) => sum + distance(row, node), 0);
    return {
      exact: found.filter((node, row) => node === exact[row]).length / exact.length,
      farther: total(found) / total(exact) - 1,
    };
  };
  const heard = [];
  window.withBmuLog({ record: (winners) => heard.push(winners) }, () =>
    Som.load(saved, "gpu").train(few, { epochs: 1, radius: 4, rate: 1e-9, shuffle: false }),
  );
  const grid = { ...pixels, width: 160, height: 90 };
  const image = Som.load(saved, "gpu").packedImage(grid);
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const bytes = pen.getImageData(0, 0, image.width, image.height).data.filter((_, i) => i % 4 < 3);
  return {
    rates,
    training: nearness(few, await heard[0]),
    drawing: nearness(window.pixelRows(grid, 5), new Uint32Array(bytes.buffer, 0, 160 * 90)),
  };
}

/** Frames a second at 1080p, each a step and a draw, of a piece while hot and when cold. */
export async function measurePiece({ frames, ...settings }) {
  const run = await window.startRun(settings);
  const surface = await window.Surface.create({ width: 1920, height: 1080 });
  const rates = [];
  for (const second of [1, 13]) {
    run.seek(60 * second);
    const finish = async () => {
      await surface.draw(run.moment());
      await createImageBitmap(surface.canvas, 0, 0, 1, 1).then((dot) => {
        const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
        pen.drawImage(dot, 0, 0);
        pen.getImageData(0, 0, 1, 1);
      });
    };
    await finish();
    const start = performance.now();
    for (let frame = 1; frame <= frames; frame++) {
      run.step();
      await (frame < frames ? surface.draw(run.moment()) : finish());
    }
    rates.push((1000 * frames) / (performance.now() - start));
  }
  surface.dispose();
  return rates;
}
