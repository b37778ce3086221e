"""Abbreviations in common use. MONDO lacks many, and gives others to rare syndromes."""


def _table(text: str) -> dict[str, str]:
    entries = (entry.strip().partition(" ") for entry in text.replace("\n", ";").split(";"))
    return {short.casefold(): name for short, _, name in entries if short}


#: These have one meaning in the literature on lncRNAs, so a file may use them. TCGA's are here.
CERTAIN = _table("""
    ALL acute lymphoblastic leukemia; ALS amyotrophic lateral sclerosis
    AMI acute myocardial infarction; AML acute myeloid leukemia; APL acute promyelocytic leukemia
    B-ALL B-cell acute lymphoblastic leukemia; BLCA bladder urothelial carcinoma
    CCA cholangiocarcinoma; ccRCC clear cell renal carcinoma; CHOL cholangiocarcinoma
    CKD chronic kidney disease; CLL chronic lymphocytic leukemia; CML chronic myeloid leukemia
    COAD colon adenocarcinoma; COPD chronic obstructive pulmonary disease; CRC colorectal cancer
    CRPC castration-resistant prostate carcinoma; DLBC diffuse large B-cell lymphoma
    DLBCL diffuse large B-cell lymphoma; DMD Duchenne muscular dystrophy
    EOC ovarian carcinoma; ESCA esophageal carcinoma; ESCC esophageal squamous cell carcinoma
    GBC gallbladder cancer; GBM glioblastoma; GIST gastrointestinal stromal tumor
    HCC hepatocellular carcinoma
    HNSC head and neck squamous cell carcinoma; HNSCC head and neck squamous cell carcinoma
    IBD inflammatory bowel disease; IPF idiopathic pulmonary fibrosis
    KICH chromophobe renal cell carcinoma; KIRC clear cell renal carcinoma
    KIRP papillary renal cell carcinoma; LAML acute myeloid leukemia; LGG low grade glioma
    LIHC hepatocellular carcinoma; LUAD lung adenocarcinoma; LUSC squamous cell lung carcinoma
    MASLD metabolic dysfunction-associated steatotic liver disease; MDD major depressive disorder
    MDS myelodysplastic syndrome; MESO mesothelioma; NAFLD nonalcoholic fatty liver disease
    NF1 neurofibromatosis type 1; NF2 neurofibromatosis type 2; NHL non-Hodgkin lymphoma
    NSCLC non-small cell lung carcinoma; PAAD pancreatic adenocarcinoma
    PCOS polycystic ovary syndrome; PDAC pancreatic ductal adenocarcinoma
    PRAD prostate adenocarcinoma; PTC papillary thyroid carcinoma; RCC renal cell carcinoma
    READ rectum adenocarcinoma; SARC sarcoma; SCLC small cell lung carcinoma
    SKCM cutaneous melanoma; SLE systemic lupus erythematosus; STAD gastric adenocarcinoma
    T-ALL T-cell acute lymphoblastic leukemia; T1DM type 1 diabetes mellitus
    T1D type 1 diabetes mellitus; T2D type 2 diabetes mellitus; T2DM type 2 diabetes mellitus
    TGCT testicular germ cell tumor; THCA thyroid carcinoma; THYM thymoma
    TNBC triple-negative breast carcinoma; TSCC tongue squamous cell carcinoma
    UCEC endometrial carcinoma; UVM uveal melanoma; BRCA breast carcinoma; CESC cervical carcinoma
""")

#: These have other meanings too. A query is read so, and told; a file's name is never merged.
USUAL = CERTAIN | _table("""
    ACC adrenal cortex carcinoma; AD Alzheimer disease; AF atrial fibrillation
    AKI acute kidney injury; ASD autism spectrum disorder; ATC anaplastic thyroid carcinoma
    CAD coronary artery disease; GC gastric cancer; HD Huntington disease; HF heart failure
    ICC intrahepatic cholangiocarcinoma; LSCC laryngeal squamous cell carcinoma
    MI myocardial infarction; MM multiple myeloma; MS multiple sclerosis
    NPC nasopharyngeal carcinoma; OA osteoarthritis; OS osteosarcoma
    OSCC oral squamous cell carcinoma; OV ovarian cancer; PCa prostate cancer
    PD Parkinson disease; RA rheumatoid arthritis; TB tuberculosis; UCS uterine carcinosarcoma
""")

#: These are used for several common diseases alike.
AMBIGUOUS = {
    "bc": ("breast cancer", "bladder cancer"),
    "cc": ("cervical cancer", "colon cancer"),
    "ec": ("endometrial cancer", "esophageal cancer"),
    "lc": ("lung cancer", "liver cancer"),
    "oc": ("ovarian cancer", "oral cancer"),
    "pc": ("pancreatic cancer", "prostate cancer"),
    "uc": ("ulcerative colitis", "urothelial carcinoma"),
}
