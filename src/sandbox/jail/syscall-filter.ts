// A seccomp program for bubblewrap. It refuses the system calls that reach past namespaces, or
// that hold memory where the watchdog cannot see it.

/** Each call's number on x64 and on arm64. */
const REFUSED = {
  unshare: [272, 97],
  // A filter cannot read this call's flags. The C library falls back on `clone`.
  clone3: [435, 435],
  ptrace: [101, 117],
  process_vm_writev: [311, 271],
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  memfd_create: [319, 279],
  memfd_secret: [447, 447],
  msgget: [68, 186],
  semget: [64, 190],
  io_uring_setup: [425, 425],
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
};
const CLONE = [56, 220];
const SOCKET = [41, 198];
const SHMGET = [29, 194];
const ARCHITECTURES = [0xc000003e, 0xc00000b7];

const FIRST_X32_CALL = 0x40000000;
const CLONE_NEWUSER = 0x10000000;
/** A virtual machine's line to its host, which no network namespace closes. */
const AF_VSOCK = 40;
/** PostgreSQL needs one small segment of System V memory. */
const LARGEST_SEGMENT = 4096;

const [LOAD, IF_EQUAL, IF_ABOVE, IF_ANY_BIT, RETURN] = [0x20, 0x15, 0x25, 0x45, 0x06];
/** Offsets in the kernel's `seccomp_data`. */
const [CALL, ARCHITECTURE, FIRST_ARGUMENT, SECOND_ARGUMENT] = [0, 4, 16, 24];

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, value: number];

const ALLOW: Instruction = [RETURN, 0, 0, 0x7fff0000];
/** Fails with ENOSYS, which programs take for an older kernel. */
const REFUSE: Instruction = [RETURN, 0, 0, 0x00050026];

function load(offset: number): Instruction {
  return [LOAD, 0, 0, offset];
}

function refuseIf(test: number, value: number): Instruction[] {
  return [[test, 0, 1, value], REFUSE];
}

function program(column: number): Instruction[] {
  const forCall = (call: number[], ...tests: Instruction[]): Instruction[] => [
    [IF_EQUAL, 0, tests.length + 1, call[column]!],
    ...tests,
    ALLOW,
  ];
  return [
    load(ARCHITECTURE),
    [IF_EQUAL, 1, 0, ARCHITECTURES[column]!],
    REFUSE,
    load(CALL),
    ...refuseIf(IF_ABOVE, FIRST_X32_CALL - 1),
    ...Object.values(REFUSED).flatMap((call) => refuseIf(IF_EQUAL, call[column]!)),
    ...forCall(CLONE, load(FIRST_ARGUMENT), ...refuseIf(IF_ANY_BIT, CLONE_NEWUSER)),
    ...forCall(SOCKET, load(FIRST_ARGUMENT), ...refuseIf(IF_EQUAL, AF_VSOCK)),
    ...forCall(
      SHMGET,
      load(SECOND_ARGUMENT),
      ...refuseIf(IF_ABOVE, LARGEST_SEGMENT),
      load(SECOND_ARGUMENT + 4),
      ...refuseIf(IF_ABOVE, 0),
    ),
    ALLOW,
  ];
}

/** On another kind of processor the filter allows everything. */
export function syscallFilter(): Buffer {
  const column = ["x64", "arm64"].indexOf(process.arch);
  return Buffer.concat(
    (column < 0 ? [ALLOW] : program(column)).map(([code, skipIfTrue, skipIfFalse, value]) => {
      const bytes = Buffer.from([code, 0, skipIfTrue, skipIfFalse, 0, 0, 0, 0]);
      bytes.writeUInt32LE(value, 4);
      return bytes;
    }),
  );
}
