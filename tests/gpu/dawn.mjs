// Runs compute shaders on Dawn for `src/compare`: a line of JSON in, a line of JSON out.

import { createInterface } from "node:readline";
import { create, globals } from "webgpu";

Object.assign(globalThis, globals);

// A global, so that the instance is not collected while its device is in use.
globalThis.dawn = create([]);
const adapter = await globalThis.dawn.requestAdapter({ powerPreference: "high-performance" });
if (!adapter) {
  console.error("Dawn has no adapter. It may need a newer driver than wgpu: see docs/gpu-readback.md.");
  process.exit(1);
}
const hasF16 = adapter.features.has("shader-f16");
const device = await adapter.requestDevice({ requiredFeatures: hasF16 ? ["shader-f16"] : [] });

function upload({ binding, words }) {
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const buffer = device.createBuffer({ size: 4 * words.length, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
  device.queue.writeBuffer(buffer, 0, Uint32Array.from(words));
  return { binding, resource: { buffer } };
}

async function run({ code, output, inputs }) {
  device.pushErrorScope("validation");
  const entries = [output, ...inputs].map(upload);
  const written = entries[0].resource.buffer;
  const copy = device.createBuffer({ size: written.size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  encoder.copyBufferToBuffer(written, 0, copy, 0, written.size);
  device.queue.submit([encoder.finish()]);

  const error = await device.popErrorScope();
  if (error) return { error: error.message };
  await copy.mapAsync(GPUMapMode.READ);
  return { words: [...new Uint32Array(copy.getMappedRange())] };
}

console.log(JSON.stringify({ adapter: `${adapter.info.device}, ${adapter.info.description}`, hasF16 }));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await run(JSON.parse(line))));
}

// The instance would keep Node running.
process.exit(0);
