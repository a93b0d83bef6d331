pub mod call_tree;
pub mod edit_table;
pub mod memo;
