pub mod call_tree;
pub mod dendrogram;
pub mod edit_table;
pub mod link;
pub mod memo;
