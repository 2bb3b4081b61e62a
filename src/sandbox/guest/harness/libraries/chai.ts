export * from "chai";
