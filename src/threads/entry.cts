// Piscina would `require` a thread's ES module, and Node 20 and 22 abort the whole process if a thread is ended in the
// middle of that. An `import` may be ended at any moment.
export = import(process.argv[2]).then((module) => module.default);
