import { withMissing } from "gradebox:runtime";

export default withMissing(
  "tty",
  { isatty: () => false },
  {
    "There is no terminal here: use process.stdin and process.stdout.": "ReadStream WriteStream",
  },
);
