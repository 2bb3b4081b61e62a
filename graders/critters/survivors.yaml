- file: Wolf.ts
  why: >-
    A Wolf's tactics, colour and character are free. A mutant that gives only legal answers and still
    earns every strength tier is a right solution.
