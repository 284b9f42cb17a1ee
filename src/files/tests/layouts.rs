//! One small table in the layouts that people write, and the slips that must not pass.

use super::*;

#[test]
fn bare_tables() {
    assert_all_read(
        ". | . | 4 0.5 x; 7 -2 9",
        &[
            "4,0.5,-\r7,−2,9",
            "4;0,5;x;\n7;-2;9;\n;;;\n",
            "sep=;\n4;1/2;M\n7;-2;9\n",
            "# costs\n4,\t0.5,\tNA\n\n7,\t-2,\t9\n",
            "Example 2\n4 .5 *\n7 -2 9\n\nThe optimum is 2\n",
            "2 3\n4 0.5\ninf 7 -2 9\n",
            "2\t3\n1 1 4\n1 2 0.5\n2 1 7\n2 2 -2\n2 3 9\n",
            "import numpy as np\nC = np.array([[4, Fraction(1, 2), float('inf')],  # North\n  [7, -2, 9]], dtype=float)\n",
            "[[ 4.   0.5\n   inf]\n [ 7.  -2.   9. ]]",
            "C = [4, 0.5, Inf\n 7, -2, 9];",
            "4 0.5 Inf; 7 -2 9",
            "{{4, 1/2, Infinity}, {7, -2, 9}}",
            "```\n[(4, 0.5, None), (7, -2, 9)]\n```",
            "\\[ C = \\left[\\begin{array}{ccc}\n4 & \\frac{1}{2} & \\infty \\\\[2pt]\n7 & -2 & 9\n\\end{array}\\right] \\]",
        ],
    );
    assert_all_read(". | . | 1 2; 3 5", &["1,2\n3,5\n", "1 2\n3 5\n"]);
    assert_all_read(
        ". | . | 1250 750; 2000 3",
        &["\"1,250\",750\n\"2,000\",3", "1,250\t750\n2,000\t3", "1 250;750\n2 000;3"],
    );
}

#[test]
fn labelled_tables() {
    assert_all_read(
        "New York,Rome | A,B,C | 4 5 6; 7 8 9",
        &[
            "Costs for 2024,,,\n,,,\n,Shop,,\nCity,A,B,C\n,km,km,km\nNew York,4,5,6\nRome,7,8,9\nTotal,11,13,15\n",
            "City,A,B,C\n,-,-,-\nNew York,4,5,6\nRome,7,8,9\n",
            ",City,A,B,C,Notes\n0,New York,4,5,6,fine\n1,Rome,7,8,9,\n",
            "          A  B  C\nNew York  4  5  6\nRome      7  8  9\n",
            "\"A\" \"B\" \"C\"\n\"New York\" 4 5 6\n\"Rome\" 7 8 9\n",
            "Costs 1\n;A;B;C\nNew York;4;5;6\nRome;7;8;9\n",
            "Text.\n\n| | A | B | C |\n|:-|-:|-:|-:|\n| **New York** | 4 | $5$ | 6 |\n| Rome | 7 | 8 | 9 |\n\nMore text.\n",
            "\\begin{tabular}{l|rrr}\\hline\n & A & B & C \\\\ \\hline\n\\textbf{New York} & 4 & 5 & 6 \\\\\nRome & 7 & 8 & 9 \\\\ \\hline\n\\end{tabular}",
            "Cost,To,From\n4,A,New York\n5,B,New York\n6,C,New York\n7,A,Rome\n8,B,Rome\n9,C,Rome\n",
        ],
    );
    assert_all_read(
        "0,1 | 0,1,2 | 4 5 6; 7 8 9",
        &[
            ",Unnamed: 0,0,1,2\n0,0,4,5,6\n1,1,7,8,9\n",
            ",0,1,2\n0,4,5,6\n1,7,8,9\n",
            "   0  1  2\n0  4  5  6\n1  7  8  9\n",
        ],
    );
    assert_all_read("Plant 1,Plant 2 | Shop 1,Shop 2 | 4 5; 7 8", &["Shop 1 Shop 2\nPlant 1 4 5\nPlant 2 7 8\n"]);
    assert_all_read("Route 66 | Plant 1,Y | 4 5", &["Depot\tPlant 1\tY\nRoute 66\t4\t5\n"]);
    assert_all_read("1,2 | 1,2 | 4 5; x 8", &["from,to,cost\n1,1,4\n1,2,5\n2,2,8\n"]);
}

#[test]
fn transportation_tables() {
    assert_all_read(
        "N,S | A,B,C | 4 5 6; 7 8 9 | 30 20 | 10 25 15",
        &[
            ",A,B,C,Capacity (t)\nN,4,5,6,30\nS,7,8,9,20\nRequirement,10,25,15,50\n",
            ",AVAILABILITY,A,B,C\nDemand,,10,25,15\nN,30,4,5,6\nS,20,7,8,9\n",
            "From,To,,,Supply\n,A,B,C,\nN,4,5,6,30\nS,7,8,9,20\nDemand,10,25,15,\n",
            ",A,B,C,Supply\nN,4,5,6,30\nS,7,8,9,20\nOrders,10,25,15,\n",
            ",A,B,C,Total\nN,4,5,6,30\nS,7,8,9,20\nTotal,10,25,15,50\n",
            ",A,B,C,Demand\nN,4,5,6,30\nS,7,8,9,20\nSupply,10,25,15\n",
            "  A B C\nN 4 5 6\nS 7 8 9\nSupply: 30 20\nDemand: 10 25 15\n",
        ],
    );
    assert_all_read(
        ". | . | 4 5 6; 7 8 9 | 30 20 | 10 25 15",
        &[
            "2 3\n30 20\n10 25 15\n4 5 6\n7 8 9\n",
            "2 3\n4 5 6 30\n7 8 9 20\n10 25 15\n",
            "cost = [[4, 5, 6],\n        [7, 8, 9]]\nsupply = [30, 20]\ndemand = [10, 25, 15]\n",
        ],
    );
    assert_all_read("1,2 | 1,2 | 4 5; 7 8 | 3 2 | 1 4", &["Depot,1,2,Supply\n1,4,5,3\n2,7,8,2\nDemand,1,4,5\n"]);
}

#[test]
fn slips_and_doubts_are_refused() {
    assert_all_refused(&[
        ("l0,2,3\n4,5,6\n7,8,9\n", "line 1, cell 1"),
        ("1,2O,3\n4,5,6\n", "\"2O\""),
        ("1,2,3\nfour,5,6\n7,8,9\n", "line 2, cell 1"),
        ("1,2,3\n4,,6\n", "--forbidden \"\""),
        (",A,B\nN,1,2\nS,,\n", "line 3"),
        ("N,1,2\nS,3,4,5\nW,6,7,8\n", "line 1"),
        ("    A  B  C\nN      1  2\nS   3     4\n", "line 2"),
        ("1,2,3\n4,5,6,7\n8,9,1\n", "4 cells"),
        ("1,250\t2,500\n3,750\t1,125\n", "--decimal"),
        ("Depot,1,2,3\nN,4,5,6\nS,7,8,9\n", "--no-header"),
        (",A,Supply\nN,1,-3\nDemand,3,\n", "negative"),
        ("from,to,cost\nN,A,1\nN,A,2\n", "already"),
        ("from,to,cost\nN,Wash,1\nS,Wash,2\nW,wash,3\n", "two ways"),
        ("$1,200,$1,950\n$2,100,$1,300\n", "\"$1,200\" may be one amount"),
        ("```json\n{\"cost\": [[1]]}\n```\n", "JSON alone"),
        ("[[1, 2, ..., 3], [4, 5, ..., 6]]", "abridged"),
        ("{\"cost\": [[1]], \"suply\": [1]}", "\"supply\""),
        ("{\"version\": 2, \"costs\": 1}", "version 2"),
    ]);
}

#[test]
fn each_answer_settles_its_question() {
    let text = "0,1,2\n4,5,6\n";
    let error = read_text("table", text, &ReadOptions::default()).unwrap_err();
    let outcomes: Vec<_> =
        error.question().unwrap().readings.iter().map(|answer| outcome(text, &answer.options)).collect();
    assert_eq!(outcomes, [". | 0,1,2 | 4 5 6", ". | . | 0 1 2; 4 5 6"]);
}

#[test]
fn any_text_or_number_can_be_made_to_forbid() {
    let options = ReadOptions { forbidden: ["", "no", "999"].map(String::from).into(), ..ReadOptions::default() };
    assert_eq!(outcome(",A,B,C\nN,,NO,1\nS,999,2,\n", &options), "N,S | A,B,C | x x 1; x 2 x");
}
