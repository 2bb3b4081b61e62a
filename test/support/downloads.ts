import { crc32 } from "node:zlib";

/** A zip of stored entries, written by hand so that it can hold names that no zip library allows. */
export function zipOf(
  files,
  { flags = 0x800, encodeName = (name) => Buffer.from(name), mode = () => 0o100644 } = {},
) {
  const bodies = [];
  const index = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, data] = [encodeName(path), Buffer.from(content)];
    const shared = Buffer.concat([
      u16(20, flags, 0, 0, 33),
      u32(crc32(data), data.length, data.length),
      u16(name.length, 0),
    ]);
    bodies.push(Buffer.concat([u32(0x04034b50), shared, name, data]));
    index.push(
      Buffer.concat([
        u32(0x02014b50),
        u16(0x314),
        shared,
        u16(0, 0, 0),
        u32(mode(path) * 0x10000, offset),
        name,
      ]),
    );
    offset += bodies.at(-1).length;
  }
  const directory = Buffer.concat(index);
  const end = [
    u32(0x06054b50),
    u16(0, 0, index.length, index.length),
    u32(directory.length, offset),
    u16(0),
  ];
  return Buffer.concat([...bodies, directory, ...end]);
}

const u16 = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const u32 = (...values) => Buffer.from(Uint32Array.from(values).buffer);

export function renamed(files, rename) {
  return Object.fromEntries(
    Object.entries(files).map(([name, text], at) => [rename(name, at), text]),
  );
}

const TIME = "2026-10-05-22-36-07";

/** For each layout, the id of sample student `n`, and their files as the download names them. */
export const LAYOUTS = {
  folders: { id: (n) => `s${n}`, files: (n, files) => renamed(files, (name) => `s${n}/${name}`) },
  "folders, zipped": {
    id: (n) => `s${n}`,
    files: (n, files) => ({ [`s${n}.zip`]: zipOf(renamed(files, (name) => `hw1/${name}`)) }),
  },
  canvas: {
    id: (n) => `4821${n}`,
    files: (n, files) =>
      renamed(
        files,
        (name, at) => `sample${n}_4821${n}_99170${n}${at}_${name.replace(".", "-1.")}`,
      ),
  },
  moodle: {
    id: (n) => `3057${n}`,
    files: (n, files) =>
      renamed(files, (name) => `Sample ${n}_3057${n}_assignsubmission_file/${name}`),
  },
  "moodle, older": {
    id: (n) => `3057${n}`,
    files: (n, files) =>
      renamed(files, (name) => `Sample ${n}_3057${n}_assignsubmission_file_/${name}`),
  },
  "moodle, flat and blind": {
    id: (n) => `3057${n}`,
    files: (n, files) =>
      renamed(files, (name) => `Participant_3057${n}_assignsubmission_file_${name}`),
  },
  blackboard: {
    id: (n) => `sample_${n}`,
    files: (n, files) => ({
      ...renamed(files, (name) => `HW 1_sample_${n}_attempt_${TIME}_${name}`),
      [`HW 1_sample_${n}_attempt_${TIME}.txt`]: `Name: Sample ${n} (sample_${n})\r\nAssignment: HW 1\r\n`,
    }),
  },
  brightspace: {
    id: (n) => `12004${n}`,
    files: (n, files) =>
      renamed(files, (name) => `12004${n}-880123 - Sample ${n} - Oct 5, 2026 926 PM/${name}`),
  },
  gradescope: {
    id: (n) => `0041${n}`,
    files: (n, files) =>
      renamed(files, (name) => `assignment_7100200_export/submission_40010${n}/${name}`),
    shared: (numbers) => ({
      "assignment_7100200_export/submission_metadata.yml": numbers
        .map(
          (n) =>
            `submission_40010${n}:\n  :submitters:\n  - :name: Sample ${n}\n    :sid: '0041${n}'\n  :created_at: 2026-10-05 17:34:00.861687000 Z\n`,
        )
        .join("...\n"),
    }),
  },
};

/** The files of a whole download, given each student's files. */
export function downloadOf(layout, students) {
  const { files, shared } = LAYOUTS[layout];
  return Object.assign(
    {},
    shared?.([...students.keys()]),
    ...students.map((own, n) => files(n, own)),
  );
}
