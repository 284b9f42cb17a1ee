//! Files that resemble another layout, each read rightly or refused with its cause.

use super::*;

#[test]
fn an_unreadable_first_row_is_no_heading() {
    assert_all_refused(&[
        ("from,to,cost\nN,A,4.5.\nN,B,12\nS,A,3\n", "line 2, cell 3"),
        ("from,to,cost\nN,A,four\nN,B,12\nS,A,3\n", "line 2, cell 3"),
        ("from to cost\nN A l2\nN B 12\nS A 3\n", "line 2, cell 3"),
        ("l2 9\n10 3 2\n8 7 4\n", "line 1"),
        ("N,A,l2\nN,B,12\nS,A,3\n", "line 1, cell 3"),
        (",A,B\nN,4 km,5 km\nS,1,2\nW,3,4\n", "line 2, cell 2"),
    ]);
    assert_all_read(". | A,B | 4 5; 7 8", &["Distances, in km\nA,B\n4,5\n7,8\n"]);
    assert_all_read("N,S | A,B | 4 5; 7 8", &["Some small costs\nCity A B\nN 4 5\nS 7 8\n"]);
}

#[test]
fn an_unreadable_column_is_no_label() {
    assert_all_refused(&[
        ("Swimmer,Back,Free,Fly\nAnn,1:05.2,58.1,57\nBea,1:01.0,59.9,56\n", "line 2, cell 2"),
        ("Swimmer,Back,Free\nAnn,1:05.2,58.1\nBea,1:01.0,59.9\n", "line 2, cell 2"),
        ("Swimmer,Free,Fly,Back\nAnn,58.1,57,1:05.2\nBea,59.9,56,1:01.0\n", "line 2, cell 4"),
        (",A,B,C\nN,l2,9,1\nS,x,3,2\nE,-,1,1\n", "line 2, cell 2"),
        (",A,B,C\nN,closed,9,1\nS,closed,3,2\n", "--forbidden \"closed\""),
        ("N,5 km,9,1\nS,10 km,3,2\n", "line 1, cell 2"),
    ]);
    assert_all_read("Ann Lee,Bo Wu | A,B | 4 5; 7 8", &["First,Last,A,B\nAnn,Lee,4,5\nBo,Wu,7,8\n"]);
    assert_all_read("N,S | 8:00,9:00 | 4 5; 7 x", &["N,8:00,4\nN,9:00,5\nS,8:00,7\n"]);
}

#[test]
fn lists_of_pairs() {
    assert_all_read(
        "1,2 | 1,2 | 4 12; 3 7",
        &[
            "from,to,distance,unit_cost\n1,1,9,4\n1,2,9,12\n2,1,9,3\n2,2,9,7\n",
            "source_id,target_id,cost\n1,1,4\n1,2,12\n2,1,3\n2,2,7\n",
            ",Var1,Var2,value\n1,1,1,4\n2,2,1,3\n3,1,2,12\n4,2,2,7\n",
            "level_0,level_1,0\n1,1,4\n1,2,12\n2,1,3\n2,2,7\n",
        ],
    );
    assert_all_read("1,2 | 1,2 | 4 x; x 7", &["from,to,km\n1,1,4\n2,2,7\n"]);
    assert_all_read("N,S | Store,Depot | 4 6; 5 3", &["Origin,Store,Depot\nN,4,6\nS,5,3\n"]);
    assert_all_read("N,S | C,J | 4 6; 5 3", &["Worker,C,J\nN,4,6\nS,5,3\n"]);
    assert_all_read(". | i,j,k | 1 2 4; 3 5 7", &["i,j,k\n1,2,4\n3,5,7\n"]);
    assert_all_refused(&[
        ("from,to,distance,time\nN,A,1,2\nS,A,3,4\n", "either \"distance\" or \"time\""),
        ("from,to,km,minutes\nN,A,1,2\nS,A,3,4\n", "either"),
    ]);
}

#[test]
fn masses_and_totals_under_other_names() {
    assert_all_read(
        "N,S | A,B,C | 4 6 9; 5 3 8 | 30 25 | 10 25 15",
        &[
            ",A,B,C,Capacity 2024\nN,4,6,9,30\nS,5,3,8,25\nDemand per 1000,10,25,15,50\n",
            ",A,B,C,Production\nN,4,6,9,30\nS,5,3,8,25\nDemand,10,25,15,50\n",
            ",A,B,C,Production\nN,4,6,9,30\nS,5,3,8,25\nDemand,10,25,15,\n",
            ",A,B,C,Capacity\nN,4,6,9,30\nS,5,3,8,25\nOrders,10,25,15,55\n",
            ",A,B,C,Stock\nN,4,6,9,30\nS,5,3,8,25\nNeed,10,25,15,\n",
            ",A,B,C,a_i\nN,4,6,9,30\nS,5,3,8,25\nb_j,10,25,15,55\n",
            ",Plant capacity,A,B,C\nN,30,4,6,9\nS,25,5,3,8\nMarket demand,,10,25,15\n",
        ],
    );
    assert_all_read(
        "N,S | A,B | 5 9; 10 3",
        &[
            "Row Labels,A,B,Grand Total\nN,5,9,14\nS,10,3,13\nGrand Total,15,12,27\n",
            "w,A,B,All\nN,5,9,7\nS,10,3,6.5\nAll,7.5,6,6.75\n",
        ],
    );
    let orders = ",Order A,Order B,Order C\nN,4,6,9\nS,5,3,8\nDemand,10,10,20\n";
    assert_all_read("N,S | Order A,Order B,Order C | 4 6 9; 5 3 8 | 1 1 | 10 10 20", &[orders]);
    assert_all_read("N,S | Sales,Production | 5 9; 10 3", &[",Sales,Production\nN,5,9\nS,10,3\n"]);
}

#[test]
fn a_name_alone_does_not_make_masses() {
    let column = ",Sales,Supply chain\nAnn,5,9\nBo,10,3\n";
    let row = ",Ann,Bo\nSales,5,9\nDemand planning,10,3\n";
    let both = ",Sales,Legal,Supply chain\nAudit,5,9,1\nPayroll,10,3,2\nDemand planning,8,7,4\n";
    assert_all_refused(&[column, row, both].map(|text| (text, "--no-masses")));
    let read = |text, masses| outcome(text, &ReadOptions { masses: Some(masses), ..ReadOptions::default() });
    assert_eq!(read(column, false), "Ann,Bo | Sales,Supply chain | 5 9; 10 3");
    assert_eq!(read(column, true), "Ann,Bo | Sales | 5; 10 | 9 3 | 1");
    assert_eq!(read(row, false), "Sales,Demand planning | Ann,Bo | 5 9; 10 3");
    assert_eq!(read(row, true), "Sales | Ann,Bo | 5 9 | 1 | 10 3");
    assert!(read(both, false).ends_with("5 9 1; 10 3 2; 8 7 4"));
}

#[test]
fn tables_one_under_another_are_not_stacked() {
    assert_all_refused(&[
        ("5 9\n10 3\n\n0 4\n7 0\n", "2 tables of 2 rows, or one of 4"),
        ("5,9,1,2\n10,3,2,2\n8,7,4,2\n\n4,8,0,1\n8,1,0,0\n6,5,2,0\n", "line 5"),
        (",A,B\nN,5,9\nS,10,3\n\nN,0,4\nS,7,0\n", "2 tables"),
    ]);
    assert_all_read(". | . | 5 9; 10 3; 8 7", &["5 9\n\n10 3\n\n8 7\n", "5 9\n10 3\n\n8 7\n"]);
    assert_all_read(". | . | 5 9 1; 10 3 2; 8 7 4; 6 5 2", &["5 9 1\n10 3 2\n\n8 7 4\n6 5 2\n"]);
    assert_all_read("N,S,E,W | A,B | 5 9; 10 3; 0 4; 7 0", &[",A,B\nN,5,9\nS,10,3\n\nE,0,4\nW,7,0\n"]);
}

#[test]
fn a_column_of_x_and_m_may_be_labels() {
    assert_all_refused(&[("Worker,A,B\nM,4,5\n", "--row-labels"), ("Worker,A,B\nM,4,5\nX,7,8\n", "--row-labels")]);
    assert_all_read("M,X | A,B | 4 5; 7 8", &[",A,B\nM,4,5\nX,7,8\n"]);
    assert_all_read(". | A,B | x 5; 7 x", &["A,B\nM,5\n7,M\n"]);
    assert_all_read(". | . | x 4 5", &["M,4,5\n"]);
}

#[test]
fn numbered_headers() {
    assert_all_read(". | 1,2,3 | 5 9 1; 10 3 2", &["| 1 | 2 | 3 |\n|---|---|---|\n| 5 | 9 | 1 |\n| 10 | 3 | 2 |\n"]);
    assert_all_read(
        "A,B | 1,2 | 5 9; 10 3",
        &["Q\r\n\r\n| Worker | 1 | 2 |\r\n|:-|--:|--:|\r\n| A | 5 | 9 |\r\n| B | 10 | 3 |\r\n"],
    );
    assert_all_read(". | . | 5 9; 10 3", &["| | |\n|---|---|\n| 5 | 9 |\n| 10 | 3 |\n"]);
    assert_all_read("1,2 | 1,2,3 | 5 9 1; 10 3 2", &[",,Jobs,,\n,,1,2,3\n,1,5,9,1\nWorkers,2,10,3,2\n"]);
    assert_all_read(
        "[1,],[2,] | [,1],[,2] | 5 9; 10 3",
        &["##      [,1] [,2]\n## [1,]    5    9\n## [2,]   10    3\n"],
    );
    assert_all_read(". | . | 0 1; 5 9", &["0,1\n5,9\n"]);
    assert_all_refused(&[("0,1\n5,9\n10,3\n", "--header")]);
}

#[test]
fn points_that_may_group_thousands() {
    assert_all_refused(&[
        ("1.200 €\t950 €\n800 €\t1.100 €\n", "--decimal comma"),
        ("A,B\n\"1.200 €\",\"950 €\"\n\"800 €\",\"1.100 €\"\n", "--decimal comma"),
        ("1.200\t950\n800\t1.100\n", "--decimal comma"),
    ]);
    assert_all_read(". | . | 1.2 9.5; 8 1.125", &["1.200\t9.500\n8.000\t1.125\n", "1.200 9.5\n8 1.125\n"]);
    assert_all_read(". | . | 5 9; 10 3", &["Rs.5 Rs.9\nRs.10 Rs.3\n"]);
    assert_all_read("101,205 | 300,301 | 1.2 9.5; 8 1.125", &["\t300\t301\n101\t1.200\t9.500\n205\t8.000\t1.125\n"]);
}

#[test]
fn code_that_changes_a_matrix_is_refused() {
    let long = format!("np.array([{}[1, 2]]) / 10\n", "[1, 2],\n".repeat(10_000));
    let changed = [
        "cost = -np.array([[5, 9], [10, 3]])",
        "np.exp(np.array([[5, 9], [10, 3]]))",
        "np.array([[4, 6], [5, 3]], dtype=float) / 10",
        "np.array([[4, 6], [5, 3]]) // 2",
        "np.array([[5, 9, 1], [10, 3, 2]]).T",
        "np.array([4, 6, 5, 3]).reshape(2, 2)",
        "C = np.array([[4, 6], [5, 3]])\nC /= 10\n",
        "C = np.array([[4, 6], [5, 3]])\nC[0, 1] = 99\n",
        "C = [5 9 1; 10 3 2]';",
        "C = 10*[5 9; 10 3];",
        r"\frac{1}{10}\begin{bmatrix} 2 & 1 \\ 1 & 3 \end{bmatrix}",
        r"C = -\left(\begin{array}{cc} 2 & 1 \\ 1 & 3 \end{array}\right)",
        r"\begin{pmatrix} 2 & 1 \\ 4 & 3 \end{pmatrix}^T",
        &long,
    ];
    assert_all_refused(&changed.map(|text| (text, "would change the matrix")));
    assert_all_refused(&[
        ("C =\n\n   1.0e+03 *\n\n    1.2000    0.5000\n    0.7000    2.1000\n", "mat2str"),
        ("C = [4 6; 5 3];\ns = [30 20];\nd = [10 40];\n", "named supply and demand"),
        ("C = [4 6; 5 3]; D = [1 2; 3 4];\n", "more than one"),
        ("C = [[4, 6], [5, 3]]\nsupply = [30, 20]\n", "none of demands"),
        ("m <- matrix(c(5,9,\n10,3), nrow=2, byrow=TRUE)", "printout"),
    ]);
}

#[test]
fn code_that_only_holds_a_matrix_is_read() {
    assert_all_read(
        ". | . | 4 6; 5 3",
        &[
            ">>> C = np.array([[4, 6], [5, 3]]).astype(float)  # costs - in euros\n>>> print(C)\n",
            "Out[3]: array([[4, 6],\n       [5, 3]],\n      dtype=int32)",
            "C = torch.tensor(data=[[4, 6], [5, 3]])\nr, c = linear_sum_assignment(C)\n",
            "int c[2][2] = {{4, 6}, {5, 3}}; // costs\n",
            "[4 6]\n[5 3]\n",
            "Costs - [2024]\n4 6\n5 3\n",
            "\\renewcommand{\\arraystretch}{1.5}\n\\begin{pmatrix} 4 & 6 \\\\ 5 & 3 \\end{pmatrix}_{2 \\times 2}",
        ],
    );
    assert_all_read(
        ". | . | 4 6; 5 3 | 30 20 | 10 40",
        &[
            "M = np.array([[4, 6], [5, 3]])\na = np.array([30, 20])\nb = np.array([10, 40])\n",
            "C = [4 6; 5 3];\nsupply = [30 20];\ndemand = [10 40];\n",
        ],
    );
}
