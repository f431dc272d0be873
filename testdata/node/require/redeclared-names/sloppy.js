let require;
with (Math) console.log(PI, require);
