const globals = { ...require("globals").browser, wasm_bindgen: "readonly" };
module.exports = [require("@eslint/js").configs.recommended, { languageOptions: { globals } }];
