const globals = { ...require("globals").browser, wasm_bindgen: "readonly", FileReaderSync: "readonly" };
module.exports = [require("@eslint/js").configs.recommended, { languageOptions: { globals } }];
